import { SSE, sse } from "../../support/server.js";

export const event = (t, d = "") => ({ t, d });
export const say = (text) => event("message", text);
export const END = event("chat_end");
export const TABLE = event("element_data", {
  id: "t1",
  type: "table",
  title: "Fleet",
  columns: ["truck"],
  rows: [["T9"]],
});
export const PLOT = event("element_data", {
  id: "p1",
  type: "plotly",
  title: "Load",
  fig: '{"data":[{"type":"bar","y":[1]}]}',
});

/** A relay that refuses any request but the documented one. */
export function relay(events, seen = []) {
  return async (request) => {
    const body = await request.json();
    seen.push(body);
    const asked = body.history?.filter(({ role }) => role === "user").length;
    const valid = request.method === "POST" && body.prompt && body.chat_id && body.chat_index === asked;
    return valid ? new Response(sse(...events), { headers: SSE }) : new Response("Bad request", { status: 422 });
  };
}
