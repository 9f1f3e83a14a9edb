import { expect, test } from "vitest";
import { safeFileName } from "../../src/ui/file-name.js";
import { judgeUrl } from "../../src/ui/url.js";

const ORIGIN = "https://app.invalid";

test.each([
  ["https://other.invalid/a", "link", "allowed"],
  ["https://other.invalid/a.png", "image", "ask"],
  ["//other.invalid/a.png", "image", "ask"],
  ["/\\other.invalid/a.png", "image", "ask"],
  ["/a.png", "image", "allowed"],
  ["data:image/png;base64,AA", "image", "allowed"],
  ["data:text/html,<p>", "link", "refused"],
  [" Java\tScript:alert(1)", "link", "refused"],
  ["sandbox:/out/a.csv", "link", "refused"],
])("%s as a %s is %s by default", (url, use, access) => {
  expect(judgeUrl(url, use, ORIGIN).access).toBe(access);
});

test("the host can rewrite, allow or refuse a URL, but cannot let script through", () => {
  expect(judgeUrl("sandbox:/a", "link", ORIGIN, () => "/files/a")).toEqual({ access: "allowed", url: "/files/a" });
  expect(judgeUrl("/a", "link", ORIGIN, () => false).access).toBe("refused");
  expect(judgeUrl("javascript:alert(1)", "link", ORIGIN, ({ url }) => url).access).toBe("refused");
});

test.each([
  ["../../etc/passwd", "etc-passwd.csv"],
  ["Q1/Q2 sales", "Q1-Q2 sales.csv"],
  ["CON", "CON_.csv"],
  ["a\u202Efdp.CSV", "afdp.CSV"],
  ["..", "table.csv"],
])("the file name %j becomes %j", (name, safe) => expect(safeFileName(name, "table", "csv")).toBe(safe));

test("a long file name is kept whole while a file system can hold it, and past that is cut between characters", () => {
  const ordinary = "revenue_by_region_channel_and_product_2031-07-01_to_2031-09-30.parquet";
  expect(safeFileName(ordinary, "file")).toBe(ordinary);
  expect(safeFileName(`a${"😀".repeat(100)}.csv`, "file")).toBe(`a${"😀".repeat(49)}.csv`);
});
