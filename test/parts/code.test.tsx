import { expect, onTestFinished, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { render } from "vitest-browser-react";
import { Code } from "../../src/parts/code/code.js";
import { Scope } from "../../src/ui/scope.js";

const code = (props) => (
  <Scope>
    <Code {...props} />
  </Scope>
);

test("the copy button copies the code as it now stands", async () => {
  const write = vi.spyOn(navigator.clipboard, "writeText").mockResolvedValue();
  onTestFinished(() => write.mockRestore());
  const { rerender } = await render(code({ text: "select", language: "sql" }));
  await rerender(code({ text: "select\t1\n", language: "sql" }));
  await page.getByRole("button", { name: "Copy code" }).click();
  expect(write).toHaveBeenCalledExactlyOnceWith("select\t1\n");
});

test("a string keeps its colour over many lines, and the code after it has its own", async () => {
  const string = `"""\n${"if else\n".repeat(40)}"""`;
  const text = `note = ${string}\nreturn note`;
  const { container } = await render(code({ text, language: "Python" }));
  const toned = (tone) => [...container.querySelectorAll(`.ap-code-${tone}`)].map((span) => span.textContent).join("");
  await expect.poll(() => toned("string")).toBe(string);
  expect(toned("keyword")).toBe("return");
  expect(container.querySelector("pre").textContent).toBe(text);
  getSelection().selectAllChildren(container.querySelector("pre"));
  expect(getSelection().toString()).toBe(text);
});

test.each(["klingon", "__proto__", "constructor"])("code in the unknown language %s stays plain", async (language) => {
  const { container, rerender } = await render(code({ text: "select <b>", language: "sql" }));
  await expect.poll(() => container.querySelector(".ap-code-keyword")).not.toBeNull();
  await rerender(code({ text: "select <b>", language }));
  expect(container.querySelector(".ap-code-passage").innerHTML).toBe("select &lt;b&gt;");
});

test("a long line scrolls by keyboard", async () => {
  const { container } = await render(code({ text: "wide ".repeat(200) }));
  container.querySelector("button").focus();
  await userEvent.keyboard("{Tab}{ArrowRight}");
  await expect.poll(() => container.querySelector("pre").scrollLeft).toBeGreaterThan(0);
});
