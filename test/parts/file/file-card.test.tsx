import { FileCard } from "agentpane";
import { StrictMode } from "react";
import { expect, test, vi } from "vitest";
import { page } from "vitest/browser";
import { render } from "vitest-browser-react";
import { download } from "../../support/download.js";

const show = (part, props) => render(<FileCard part={part} {...props} />, { wrapper: StrictMode });
const save = () => download(() => page.getByRole("button", { name: "Download" }).click());
// Another origin than the page's, yet the test's own server.
const elsewhere = `${location.protocol}//${location.hostname === "localhost" ? "127.0.0.1" : "localhost"}:${location.port}`;

test.each(["+/8AAQ==", "-_8AAQ", "+/8A\r\nAQ==\n", "data:application/pdf;base64,+/8AAQ=="])(
  "base64 written as %j gives the same bytes",
  async (base64) => {
    await show({ name: "../report", mediaType: "Application/PDF; v=1", base64 });
    await expect.element(page.getByText("PDF · 4 bytes")).toBeVisible();
    const file = await save();
    expect([file.name, [...file.bytes]]).toEqual(["report.pdf", [251, 255, 0, 1]]);
  },
);

test.each(["é\r\n", ""])("the text %j is saved as it was sent", async (text) => {
  await show({ name: "notes.md", text });
  await expect.element(page.getByText("Markdown")).toBeVisible();
  expect(await save()).toMatchObject({ name: "notes.md", text });
});

test("bad base64 is an error on that card alone", async () => {
  await show({ name: "bad.pdf", base64: "%%%" });
  await show({ name: "good.txt", base64: "b2s=" });
  await expect.element(page.getByText("not valid base64")).toBeVisible();
  expect(await save()).toMatchObject({ name: "good.txt", text: "ok" });
});

test("a link that no browser can follow is unavailable until the host resolves it", async () => {
  const part = { url: "sandbox:/out/Q1%20a.csv" };
  const screen = await show(part);
  await expect.element(page.getByText("This file is unavailable.")).toBeVisible();
  const url = URL.createObjectURL(new Blob(["a,b"]));
  await screen.rerender(<FileCard part={part} resolveUrl={() => url} />);
  expect(await download(() => page.getByRole("link").click())).toMatchObject({ name: "Q1 a.csv", text: "a,b" });
});

test("a link expires while on show, and the host can refresh it after a failure", async () => {
  const part = { name: "a.pdf", url: "/old", expiresAt: Date.now() + 300 };
  const onRefreshFile = vi.fn().mockRejectedValueOnce(new Error("down")).mockResolvedValue({ url: "/new" });
  await show(part, { onRefreshFile });
  await page.getByRole("button", { name: "Refresh link" }).click();
  await expect.element(page.getByText("could not be refreshed")).toBeVisible();
  await page.getByRole("button", { name: "Refresh link" }).click();
  await expect.element(page.getByRole("link")).toHaveAttribute("href", "/new");
  await expect.element(page.getByRole("link")).toHaveFocus();
  expect(onRefreshFile).toHaveBeenLastCalledWith({ file: part });
});

test("an SVG is previewed with no URL of the page's origin, and HTML not at all", async () => {
  const made = vi.spyOn(URL, "createObjectURL");
  made.mockClear();
  await show({ name: "plot.svg", text: '<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>' });
  await show({ name: "page.html", mediaType: "text/html", text: "<p>Hello</p>" });
  await expect.poll(() => document.querySelector("img")?.naturalWidth).toBe(30);
  expect(document.querySelector("img").src).toMatch(/^data:image\/svg\+xml/);
  await download(() => page.getByRole("button", { name: "Download page.html" }).click());
  expect(made.mock.calls.map(([blob]) => blob.type)).toEqual(["application/octet-stream"]);
});

test.each(["png", "mp3", "mp4"])("a .%s at another origin is not loaded before a click", async (extension) => {
  await show({ url: `${elsewhere}/absent.${extension}` });
  const ask = page.getByRole("button", { name: `Load preview from ${new URL(elsewhere).host}` });
  await expect.element(ask).toBeVisible();
  expect(document.querySelector("img, audio, video")).toBeNull();
  await ask.click();
  await expect.element(page.getByText("No preview available")).toBeVisible();
});

test.each([
  [{ name: "..\\..\\<b>report\u202Efdp.txt", text: "a" }, "b-reportfdp.txt"],
  [{ name: "__proto__", mediaType: "__proto__", text: "a" }, "__proto__"],
  [{ name: 2031, mediaType: 7, text: "a" }, "2031"],
  [{ name: null, url: null, mediaType: null, base64: null, text: "a" }, "File.txt"],
  [{ url: "/files/100%+sure.csv?token=1" }, "100%+sure.csv"],
  [{ url: "/files/..%2F..%2Fa.csv" }, "a.csv"],
])("the file %j is named %s", async (part, name) => {
  await show(part);
  await expect.element(page.getByLabelText(`Download ${name}`, { exact: true })).toBeVisible();
});

test("a javascript: URL is no link, even from a refresh", async () => {
  const url = "javascript:void(0)";
  await show({ name: "a.png", url: "/old", expiresAt: 1 }, { onRefreshFile: async () => ({ url }) });
  await show({ name: "b.png", url });
  await page.getByRole("button", { name: "Refresh link" }).click();
  await expect.poll(() => page.getByText("This file is unavailable.").elements()).toHaveLength(2);
  expect(document.querySelector("a, img")).toBeNull();
});

test("a file over the limit is refused with a message that names the limit", async () => {
  await show({ name: "big.txt", text: "x".repeat(50_000_001) });
  await expect.element(page.getByText("This file is over the limit of 50 MB.")).toBeVisible();
});
