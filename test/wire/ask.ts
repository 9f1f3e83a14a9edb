import { http } from "agentpane/core";
import { chat } from "../support/events.js";
import { serve } from "../support/server.js";

export async function ask(handler, options) {
  const url = await serve(handler);
  const made = chat(http({ url, ...(typeof options === "function" ? options(url) : options) }));
  await made.store.send({ text: "Go" });
  return made;
}

export const reply = (status, type, body) => (_, response) =>
  response.writeHead(status, { "content-type": type }).end(body);
