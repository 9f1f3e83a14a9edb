import { Download } from "lucide-react";
import { expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { render } from "vitest-browser-react";
import { Menu } from "../../src/ui/menu.js";
import { saveFile } from "../../src/ui/save-file.js";
import { Scope } from "../../src/ui/scope.js";
import { download } from "../support/download.js";

test("a menu works by keyboard and gives focus back to its button", async () => {
  const first = vi.fn();
  const items = [
    { label: "PNG", onSelect: first },
    { label: "CSV", onSelect: () => saveFile(new Blob(["a,b"]), "rows.csv") },
  ];
  await render(
    <Scope>
      <Menu label="Download" icon={Download} items={items} />
    </Scope>,
  );
  await page.getByRole("button", { name: "Download" }).click();
  await expect.element(page.getByRole("menuitem", { name: "PNG" })).toHaveFocus();
  const file = await download(() => userEvent.keyboard("{ArrowDown}{Enter}"));
  expect(file).toMatchObject({ name: "rows.csv", text: "a,b" });
  expect(first).not.toHaveBeenCalled();
  await expect.element(page.getByRole("button", { name: "Download" })).toHaveFocus();
});
