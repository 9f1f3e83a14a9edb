import type { Transport } from "../core/transport.js";
import { http } from "../wire/http.js";

export type Protocol = "http" | "virtualitics" | "dataiku" | "aixplain" | "ag-ui" | "ai-sdk" | "openai";

/** Each adapter checks its own options. */
type Adapter = (options: never) => Transport;

const adapters: Record<Protocol, () => Promise<Adapter>> = {
  http: async () => http,
  virtualitics: async () => (await import("../adapters/virtualitics/index.js")).virtualitics,
  dataiku: async () => (await import("../adapters/dataiku/index.js")).dataiku,
  aixplain: async () => (await import("../adapters/aixplain/index.js")).aixplain,
  "ag-ui": async () => (await import("../adapters/ag-ui/index.js")).agUi,
  "ai-sdk": async () => (await import("../adapters/ai-sdk/index.js")).aiSdk,
  openai: async () => (await import("../adapters/openai/index.js")).openai,
};

const protocolNames = Object.keys(adapters);

/** Fetches the adapter for a protocol, and makes its transport. */
export async function loadTransport(protocol: Protocol, options: object): Promise<Transport> {
  if (!protocolNames.includes(protocol)) {
    throw new Error(`The protocol of <agent-pane> must be one of ${protocolNames.join(", ")}, not "${protocol}".`);
  }
  return (await adapters[protocol]())(options as never);
}
