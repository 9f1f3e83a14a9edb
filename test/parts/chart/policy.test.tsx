import { Chart, Graph } from "agentpane";
import { beforeAll, expect, test } from "vitest";
import { page } from "vitest/browser";
import { render } from "vitest-browser-react";
import heatmap from "../../samples/plotly-heatmap.json";
import scattergl from "../../samples/plotly-scattergl.json";

const violations = [];

beforeAll(() => {
  const policy = { httpEquiv: "Content-Security-Policy", content: "default-src 'self'" };
  document.head.append(Object.assign(document.createElement("meta"), policy));
  document.addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
});

test("under default-src 'self', bars, WebGL points and a graph are drawn with no eval or inline style", async () => {
  const { container } = await render(
    <>
      <Chart part={{ figure: scattergl }} />
      <Chart part={{ figure: { data: [{ type: "bar", y: [1, 2] }] } }} />
      <Graph part={{ nodes: [{ id: 1 }] }} />
    </>,
  );
  for (const drawn of [".gl-canvas-context", ".barlayer .point", ".ap-graph-canvas[aria-busy=false]"]) {
    await expect.poll(() => container.querySelector(drawn)).toBeTruthy();
  }
  expect(container.querySelector("[data-part=notice]")).toBeNull();
  // As they load, the two map libraries in the full bundle each try a data: image, to learn whether WebP works.
  expect(violations).toEqual(["img-src", "img-src"]);
});

test("a heatmap that the policy blocks says so and shows its data", async () => {
  await render(<Chart part={{ figure: heatmap }} />);
  await expect.element(page.getByText("which this page does not allow")).toBeVisible();
  await expect.element(page.getByRole("gridcell", { name: "662" })).toBeVisible();
});
