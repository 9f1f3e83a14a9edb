import { Sources } from "agentpane";
import { StrictMode } from "react";
import { expect, onTestFinished, test, vi } from "vitest";
import { page } from "vitest/browser";
import { render } from "vitest-browser-react";

const show = (props) => render(<Sources {...props} />, { wrapper: StrictMode });

test("each item is drawn for its type, and another type is its own label", async () => {
  const items = [
    { type: "document", text: "2*3 *as found*", properties: { page: 41 } },
    { type: "records", columns: ["zip"], rows: [["00501"]] },
    { type: "SQL", text: "select 1" },
    { type: "code", text: "print(1)", language: "python" },
    { type: "image", title: "Shelf", url: "https://images.invalid/a.png" },
    { type: "info", text: "Updated nightly" },
    { type: "constructor", text: "Other" },
  ];
  await show({ sources: [{ title: "Lookup", items }] });
  const labels = ["Document", "Records", "Generated SQL Query", "Code Snippet", "Image", "Info", "constructor"];
  for (const text of [
    ...labels,
    "2*3 *as found*",
    "41",
    "00501",
    "Updated nightly",
    "Load preview from images.invalid",
  ]) {
    await expect.element(page.getByText(text, { exact: true })).toBeVisible();
  }
  expect([...document.querySelectorAll("pre")].map((code) => code.textContent.trim())).toEqual([
    "select 1",
    "print(1)",
  ]);
  expect(document.querySelector("img")).toBeNull();
});

test("sources are grouped by step and keep the numbers of their arrival", async () => {
  const sources = [{ title: "A", stepId: "s" }, { title: "B" }, { title: "C", stepId: "s" }];
  await show({ sources, steps: [{ id: "s", title: "Searched the wiki" }] });
  await expect.element(page.getByRole("list", { name: "Searched the wiki" })).toHaveTextContent("1A3C");
  await expect.element(page.getByRole("list", { name: "Other sources" })).toHaveTextContent("2B");
});

test("a source with a URL is a link, one with data goes to the host, and one with neither is text", async () => {
  const onSourceClick = vi.fn();
  const sources = [
    { title: "Page", url: "https://www.example.com/a" },
    { title: "Local", url: "sandbox:/out/a.csv" },
    { title: "Dashboard", data: { id: 7 } },
    { title: "Memory", data: null },
  ];
  await show({ sources, onSourceClick });
  await expect.element(page.getByRole("link")).toHaveAttribute("href", "https://www.example.com/a");
  await expect.element(page.getByText("(link unavailable)")).toBeVisible();
  await page.getByRole("button").click();
  expect(onSourceClick.mock.calls).toEqual([[{ source: sources[2] }]]);
});

test("a citation opens its source, even a late one far down a long list, and can do so again", async () => {
  const sources = Array.from({ length: 80 }, (_, n) => ({
    id: `s${n}`,
    items: [{ type: "document", text: `Passage ${n}` }],
  }));
  const cited = { id: "s79" };
  const screen = await show({ sources: sources.slice(0, 70), cited });
  await expect.element(page.getByRole("button", { name: "Show 20 more" })).toBeVisible();
  await screen.rerender(<Sources sources={sources} cited={cited} />);
  await expect.element(page.getByText("Passage 79")).toBeInViewport();
  expect(document.activeElement.value).toBe(80);
  await page.getByRole("button", { name: "Source 80" }).click();
  await expect.element(page.getByText("Passage")).not.toBeInTheDocument();
  await screen.rerender(<Sources sources={sources} cited={{ id: "s79" }} />);
  await expect.element(page.getByText("Passage 79")).toBeVisible();
});

test("markup, javascript: URLs and __proto__ keys in a source stay inert", async () => {
  const [markup, url] = ["<b>bold</b>", "javascript:void(0)"];
  const properties = JSON.parse('{"__proto__":{"polluted":"<b>bold</b>"}}');
  const items = ["document", "sql", "info", "image", "__proto__", markup].map((type) => ({
    type,
    title: markup,
    text: markup,
    url,
    properties,
  }));
  const { container } = await show({
    sources: [{ id: "__proto__", stepId: "__proto__", title: markup, url, items }],
    steps: [{ id: "__proto__", title: markup }],
  });
  await expect.element(page.getByRole("list", { name: markup })).toBeVisible();
  expect(page.getByText("polluted").elements()).toHaveLength(items.length);
  expect(container.querySelector("b, a, img")).toBeNull();
  expect({}.polluted).toBeUndefined();
});

test("a source or item that cannot be drawn costs no other, and null means absent", async () => {
  const logged = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const empty = { type: null, title: null, url: null, rows: null, columns: null, properties: null };
  const items = [
    { type: "sql", text: { not: "text" } },
    { ...empty, text: "Kept item" },
  ];
  await show({ sources: [{ title: { not: "text" } }, { items }, { ...empty, items: null, title: "Kept source" }] });
  await expect.element(page.getByText("Kept source")).toBeVisible();
  await expect.element(page.getByText("Kept item")).toBeVisible();
  expect(page.getByText("could not be shown").elements()).toHaveLength(2);
});

test("very long words do not widen the list", async () => {
  const long = "x".repeat(5000);
  const items = [{ type: long, title: long, text: long, properties: { [long]: long } }];
  const sources = [{ stepId: "s", title: long, data: 1, items }, { url: `https://example.com/${long}` }];
  const { container } = await show({ sources, steps: [{ id: "s", title: long }], onSourceClick: () => {} });
  container.style.width = "320px";
  await page.getByRole("button", { name: "Hide" }).click();
  // The button that folds a source hangs 4px over the edge, for its focus ring.
  await expect.poll(() => container.scrollWidth).toBeLessThanOrEqual(324);
  expect(page.getByRole("button", { expanded: false }).element().offsetHeight).toBeLessThan(50);
});
