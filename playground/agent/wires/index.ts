import { salesAgent } from "../agent.js";
import { agUiWire } from "./ag-ui.js";
import { aiSdkWire } from "./ai-sdk.js";
import { aixplainWire } from "./aixplain.js";
import { dataikuWire } from "./dataiku.js";
import { openAiWire } from "./openai.js";
import { virtualiticsWire } from "./virtualitics.js";
import type { Agent, Wire } from "./wire.js";

const wires = new Map<string, Wire>([
  ["ag-ui", agUiWire],
  ["ai-sdk", aiSdkWire],
  ["openai", openAiWire],
  ["dataiku", dataikuWire],
  ["aixplain", aixplainWire],
  ["virtualitics", virtualiticsWire],
]);

/** Serves the playground's agent at `/api/wire/<name>`, in the protocol of that name. */
export async function serveWire(request: Request): Promise<Response> {
  const [, name = "", path = ""] = /^\/api\/wire\/([^/]+)(.*)$/.exec(new URL(request.url).pathname) ?? [];
  const wire = wires.get(name);
  if (!wire) return Response.json({ message: `There is no wire named "${name}".` }, { status: 404 });

  // The page's `speed` is one of the transport's extra fields, which AG-UI alone keeps apart.
  const body = await request
    .clone()
    .json()
    .catch(() => null);
  const speed = (body?.forwardedProps ?? body)?.speed ?? null;
  const agent: Agent = (turn) => salesAgent({ ...turn, request: Object.assign({}, turn.request, { speed }) });
  return wire(request, { agent, path });
}
