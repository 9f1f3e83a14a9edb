import type { HttpOptions, Transport } from "agentpane/core";

interface Protocol {
  label: string;
  transport(options: Omit<HttpOptions, "url">): Transport;
}

/** The same agent over each adapter's wire. A key is also the wire's name in its address. */
export const protocols: Record<string, Protocol> = {};
