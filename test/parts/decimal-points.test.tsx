import { Table } from "agentpane";
import { expect, test } from "vitest";
import { render } from "vitest-browser-react";

test("a column's decimal points line up, and no digit is added", async () => {
  await render(<Table part={{ columns: ["revenue"], rows: [[7.25], [7.5], [7]] }} />);
  const cells = () => [...document.querySelectorAll("td > bdi")];
  await expect.poll(() => cells().map((cell) => cell.textContent)).toEqual(["7.25", "7.5", "7"]);
  const [first, ...rest] = cells().map((cell) => cell.getBoundingClientRect().left);
  for (const left of rest) expect(left).toBeCloseTo(first, 0);
});
