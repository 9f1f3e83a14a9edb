import { Chart, Graph } from "agentpane";
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { expect, test } from "vitest";

test("on a server, a chart and a graph are sized placeholders", () => {
  expect(renderToString(createElement(Chart, { part: { figure: { data: [{ y: [1] }] } } }))).toContain(
    "ap-pending-figure",
  );
  expect(renderToString(createElement(Graph, { part: { nodes: [{ id: 1 }] } }))).toContain("ap-pending-figure");
});
