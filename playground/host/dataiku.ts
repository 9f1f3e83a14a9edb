import type { Transport, TransportOptions } from "agentpane/core";
import { dataiku } from "agentpane/dataiku";

/**
 * Dataiku's error names only the connection. The mock identity provider also needs the flow that the agent opened
 * for this thread, so that is fetched and added to the card.
 */
export function dataikuWithSignIn(options: TransportOptions): Transport {
  const connect = (threadId: string): Transport =>
    dataiku({ ...options, projectKey: "SALES", agentId: "sales", body: { ...options.body, threadId } });
  return {
    capabilities: connect("").capabilities,
    async *run(request, { signal }) {
      for await (const event of connect(request.threadId).run(request, { signal })) {
        if (event.type !== "part" || event.part.kind !== "sign-in") {
          yield event;
          continue;
        }
        const flow = await fetch(`${options.url}/sign-in?thread=${encodeURIComponent(request.threadId)}`, { signal });
        yield { type: "part", part: { ...event.part, ...(await flow.json()) } };
      }
    },
  };
}
