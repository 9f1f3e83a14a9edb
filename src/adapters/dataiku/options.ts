import type { TransportOptions } from "../../wire/send.js";

/** The options of `dataiku`. */
export interface DataikuOptions extends TransportOptions {
  /** The root of the public API, which ends in `/dip/publicapi`, or of your proxy to it. */
  url: string;
  /** The project that holds the agent. */
  projectKey: string;
  /** The agent's id, with or without the `agent:` prefix. */
  agentId: string;
  /**
   * The thinking line for each `eventKind`, in your own words. Any other kind is a step. Default:
   * `AGENT_GETTING_READY` and `AGENT_THINKING` show the widget's own line.
   */
  thinking?: Readonly<Record<string, string>>;
}
