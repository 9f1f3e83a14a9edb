import { expect, test } from "vitest";
import { readNetwork } from "../../../src/parts/graph/network.js";

const ends = ({ edges }) => edges.map(({ source, target }) => `${source.label}>${target.label}`);

test("64-bit ids stay apart, and a number finds its text unless both are nodes", () => {
  const [a, b] = [{ $number: "7300000000000000123" }, { $number: "7300000000000000124" }];
  const nodes = [{ id: a }, { id: b }, { id: 1, label: "number" }, { id: "1", label: "text" }, { id: "2" }];
  const network = readNetwork(nodes, [{ source: a, target: b }, { from: 1, to: "1" }, [2, 1]]);
  expect(ends(network)).toEqual(["7300000000000000123>7300000000000000124", "number>text", "2>number"]);
});

test("bare ids and Cytoscape's form are read, and what cannot be is counted", () => {
  const nodes = ["__proto__", { data: { id: "b", weight: 2 } }, { id: "b" }, null, {}];
  const network = readNetwork(nodes, [{ data: { source: "__proto__", target: "b" } }, null, { source: "b" }]);
  expect(ends(network)).toEqual(["__proto__>b"]);
  expect(network.nodes[1].properties).toEqual({ weight: 2 });
  expect(network.leftOut).toEqual({ nodes: 3, edges: 2 });
});
