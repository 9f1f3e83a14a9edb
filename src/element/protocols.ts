import type { Transport } from "../core/transport.js";
import { http } from "../wire/http.js";

export type Protocol = "http";

/** Each adapter checks its own options. */
type Adapter = (options: never) => Transport;

const adapters: Record<Protocol, () => Promise<Adapter>> = {
  http: async () => http,
};

export const protocolNames = Object.keys(adapters);

/** Fetches the adapter for a protocol, and makes its transport. */
export async function loadTransport(protocol: Protocol, options: object): Promise<Transport> {
  if (!protocolNames.includes(protocol)) {
    throw new Error(`The protocol of <agent-pane> must be one of ${protocolNames.join(", ")}.`);
  }
  return (await adapters[protocol]())(options as never);
}
