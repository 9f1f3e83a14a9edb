import type { Turn } from "agentpane/agent";
import { decisions } from "../decisions.js";
import { IDENTITY, isConnected, openFlow } from "../identity.js";

type Details = Parameters<Turn["signIn"]>[0];

/** Asks only while the credentials are lacking, and takes no `approve` on trust. */
function needing(connection: string, finding: string, details: (flow: string) => Details): (turn: Turn) => void {
  return (turn) => {
    const { threadId } = turn.request;
    const declined = decisions(turn).some(({ decision }) => decision !== "approve");
    if (isConnected(threadId, connection)) {
      turn.trace({ title: "Looking it up" });
      turn.step({ title: `Reading from ${connection}`, status: "done" });
      turn.text(finding);
    } else if (declined) {
      turn.text(`I cannot answer that without access to ${connection}.`);
    } else {
      const id = openFlow(threadId, connection);
      turn.signIn({ id, connection, ...details(id) });
    }
  };
}

export const queryWarehouse = needing("warehouse", "The warehouse holds 4,210 open orders.", () => ({
  title: "Sales warehouse",
  method: "password",
}));

export const checkWeather = needing("weather", "Rain is expected at the Rotterdam depot.", () => ({
  title: "Weather service",
}));

export const readCrm = needing("crm", "Three accounts are due for renewal.", (flow) => ({
  title: "Customer accounts",
  method: "oauth",
  url: `${IDENTITY}/authorize?flow=${flow}`,
}));

export const listTickets = needing("tickets", "Seven tickets are waiting for you.", () => ({ title: "Ticket desk" }));
