import { chunk, footer, say } from "./server.js";

export const artifact = (fields) => chunk({ artifacts: [fields] });
export const records = (...data) => ({ type: "RECORDS", records: { columns: ["depot"], data } });
export const toolSpan = (toolFunctionName, output, input = { depot: "north" }) => ({
  type: "span",
  name: "DKU_MANAGED_TOOL_CALL",
  begin: "2031-03-01T09:00:00.000000Z",
  end: "2031-03-01T09:00:02.500Z",
  attributes: { toolId: "Zk31", toolFunctionName },
  inputs: { input },
  outputs: { output },
});
export const traceOf = (...children) => ({ trace: { type: "span", name: "DKU_AGENT_CALL", children: [{ children }] } });
export const validation = (id, more) => ({
  id,
  message: "Run this tool?",
  allowEditingInputs: true,
  toolRef: "Zk31",
  toolName: "book_truck",
  toolInputSchema: { type: "object", properties: { pallets: { type: "number" } } },
  toolCall: {
    id: "c1",
    function: { name: "book_truck__4be1f0", arguments: '{"pallets":4,"ref":7300000000000000123}' },
  },
  ...more,
});
export const pause = (...requests) => [
  say("Checking."),
  chunk({ toolValidationRequests: requests, memoryFragment: { at: requests[0].id, gap: null } }),
  footer(),
];
export const GRAPH = {
  type: "GRAPH",
  customData: {
    graph: {
      graph_name: "Routes",
      nodes: [{ id: "d1", label: "Harbour", group_id: "depot", group_name: "Depot", properties: { bays: 6 } }],
      edges: [{ id: "e1", src: "d1", dst: "d1", group_id: "serves", group_name: "Serves" }],
    },
  },
};
export const DONE = [say("Booked."), footer()];
