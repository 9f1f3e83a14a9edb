import type { Turn } from "agentpane/agent";
import type { Answer } from "agentpane/core";
import { decisions } from "../decisions.js";

interface Delivery {
  reference: string;
  priority: string;
  budget: number;
  regions?: string[];
  notify?: boolean;
}

const DAYS: Record<string, number> = { standard: 5, express: 2, overnight: 1 };

const deliverySchema = {
  type: "object",
  required: ["reference", "priority", "budget"],
  properties: {
    reference: { type: "string", description: "The purchase order that this is for." },
    priority: { type: "string", enum: Object.keys(DAYS) },
    budget: { type: "number", minimum: 0, maximum: 5000, description: "In euros, before tax." },
    regions: { type: "array", uniqueItems: true, items: { type: "string", enum: ["EMEA", "AMER", "APAC"] } },
    notify: { type: "boolean", title: "Notify the customer" },
  },
};

const because = ({ reason }: Answer): string => (reason ? ` (${reason})` : "");

export function scheduleDelivery(turn: Turn): void {
  const [answer] = decisions(turn);
  if (!answer) {
    turn.trace({ title: "Preparing the delivery" });
    turn.step({ title: "Looking up the purchase order", status: "done" });
    turn.approval({
      id: "delivery",
      tool: "schedule_delivery",
      title: "Schedule a delivery",
      description: "Books a carrier and charges the budget to your cost centre.",
      schema: deliverySchema,
      values: { reference: "PO-20418", priority: "standard", budget: 1250, regions: ["EMEA"], notify: true },
    });
  } else if (answer.decision === "approve") {
    const { reference, priority, budget, regions = [], notify } = answer.values as unknown as Delivery;
    turn.trace({ title: "Arranging the delivery" });
    turn.step({ title: "Booking the carrier", status: "done", input: answer.values });
    turn.text(`Booked ${reference} as ${priority}, for up to €${budget}, to ${regions.join(" and ") || "no region"}. `);
    turn.text(`Days in transit: ${DAYS[priority]}. The customer ${notify ? "has" : "has not"} been told.`);
  } else {
    turn.text(`Nothing was booked${because(answer)}.`);
  }
}

const TABLES = ["orders", "returns", "visits"];

export function archiveTables(turn: Turn): void {
  const answers = decisions(turn);
  if (answers.length === 0) {
    for (const table of TABLES) {
      turn.approval({
        id: table,
        tool: "archive_rows",
        title: `Archive old ${table}`,
        schema: {
          type: "object",
          required: ["before"],
          properties: { before: { type: "string", format: "date" }, dry_run: { type: "boolean" } },
        },
        values: { before: "2024-07-01", dry_run: false },
      });
    }
  }
  for (const answer of answers) {
    const { before, dry_run } = (answer.values ?? {}) as { before?: string; dry_run?: boolean };
    const done = `${dry_run ? "Counted" : "Archived"} ${answer.id} before ${before}`;
    turn.text(`- ${answer.decision === "approve" ? done : `Left ${answer.id} alone${because(answer)}`}.\n`);
  }
}
