import { AgentChat, createChatStore, http, Notice } from "agentpane";
import { replay } from "agentpane/core";
import { afterEach, expect, test, vi } from "vitest";
import { render } from "vitest-browser-react";

afterEach(() => vi.restoreAllMocks());

function warnings() {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  return () => warn.mock.calls.join("\n");
}

test.each([
  [{ theme: { primary: "red" } }, /theme\.primary does not exist.*accent/],
  [{ theme: { colorScheme: "auto" } }, /cannot be "auto".*system/],
  [{ labels: { submit: "Go" } }, /labels\.submit does not exist/],
  [{ classNames: { input: "a" } }, /classNames\.input does not exist.*composer/],
  [{ detail: "all" }, /detail cannot be "all".*full/],
  [{ locale: "not a tag" }, /not a language tag/],
])("%j is named with its fix, and the widget still works", async (props, warning) => {
  const said = warnings();
  const view = await render(<AgentChat transport={replay([])} {...props} />);
  await expect.poll(said).toMatch(warning);
  await expect.element(view.getByRole("textbox")).toBeVisible();
});

test("a missing stylesheet is named with the import that fixes it", async () => {
  const said = warnings();
  const host = document.body.appendChild(document.createElement("div"));
  const container = host.attachShadow({ mode: "open" }).appendChild(document.createElement("div"));
  await render(<Notice part={{ text: "Unstyled" }} />, { container });
  await expect.poll(said).toContain('import "agentpane/styles.css"');
});

test("a missing transport or url says what to write", () => {
  expect(() => createChatStore({})).toThrow('transport={http({ url: "/api/agent" })}');
  expect(() => http("/api/agent")).toThrow("needs a url");
});

test("a kind of part that nothing draws is named", async () => {
  const said = warnings();
  await render(<AgentChat transport={replay([{ type: "part", part: { kind: "acme.odrer" } }])} initialPrompt="Go" />);
  await expect.poll(said).toMatch(/"acme\.odrer".*renderers/);
});
