import { agUi } from "agentpane/ag-ui";
import { aiSdk } from "agentpane/ai-sdk";
import { aixplain } from "agentpane/aixplain";
import type { Transport, TransportOptions } from "agentpane/core";
import { openai } from "agentpane/openai";
import { virtualitics } from "agentpane/virtualitics";
import { dataikuWithSignIn } from "./dataiku.js";

interface Protocol {
  label: string;
  transport(options: Omit<TransportOptions, "url">): Transport;
}

/** The same agent over each adapter's wire. A key is also the wire's name in its address. */
export const protocols: Record<string, Protocol> = {
  "ag-ui": { label: "AG-UI", transport: (options) => agUi({ ...options, url: "/api/wire/ag-ui" }) },
  "ai-sdk": { label: "AI SDK", transport: (options) => aiSdk({ ...options, url: "/api/wire/ai-sdk" }) },
  openai: {
    label: "OpenAI-compatible",
    transport: (options) => openai({ ...options, url: "/api/wire/openai/v1", model: "sales" }),
  },
  dataiku: { label: "Dataiku", transport: (options) => dataikuWithSignIn({ ...options, url: "/api/wire/dataiku" }) },
  aixplain: {
    label: "aiXplain",
    transport: (options) => aixplain({ ...options, url: "/api/wire/aixplain", agentId: "sales" }),
  },
  virtualitics: {
    label: "Virtualitics",
    transport: (options) => virtualitics({ ...options, url: "/api/wire/virtualitics" }),
  },
};
