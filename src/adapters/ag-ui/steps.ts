import type { ChatEvent } from "../../core/events.js";
import type { JsonObject } from "../../core/json.js";
import { isKind } from "../../core/kinds.js";
import type { Part } from "../../core/parts.js";
import { asObject, asText } from "../fields.js";
import { type Mint, partEvent } from "../parts.js";

/** The named steps and the sub-agents of one turn. */
export class Steps {
  private readonly subagents = new Map<string | undefined, { stepId: string; name: string | undefined }>();
  /** Steps have no ids, so those in progress are kept by sub-agent and name, innermost last. */
  private readonly running = new Map<string, string[]>();
  private readonly mint: Mint;

  constructor(parts: readonly Part[], mint: Mint) {
    this.mint = mint;
    for (const part of parts) {
      const id = asText(asObject(part.native).subagentRunId);
      if (id !== undefined && isKind(part, "step")) this.subagents.set(id, { stepId: part.id, name: part.agent });
    }
  }

  /** Where the work of a sub-agent goes. Empty for the main agent. */
  place(subagentRunId: string | undefined): { parentId?: string; agent?: string } {
    const subagent = this.subagents.get(subagentRunId);
    return { parentId: subagent?.stepId, agent: subagent?.name };
  }

  *start(title: string, subagentRunId: string | undefined): Iterable<ChatEvent> {
    const key = JSON.stringify([subagentRunId, title]);
    const id = this.mint(`step:${title}`);
    this.running.set(key, [...(this.running.get(key) ?? []), id]);
    yield partEvent("step", id, { ...this.place(subagentRunId), title, status: "running" });
  }

  *finish(title: string, subagentRunId: string | undefined): Iterable<ChatEvent> {
    const id = this.running.get(JSON.stringify([subagentRunId, title]))?.pop();
    if (id) yield partEvent("step", id, { status: "done" });
  }

  /** `callStepId` is the step of the tool call that started it, if one did. */
  *startSubagent(event: JsonObject, callStepId: string | undefined): Iterable<ChatEvent> {
    const subagentRunId = asText(event.subagentRunId) ?? "";
    const name = asText(event.name);
    const stepId = this.subagents.get(subagentRunId)?.stepId ?? this.mint(`agent:${subagentRunId}`);
    const parentId = callStepId ?? this.place(asText(event.parentSubagentRunId)).parentId;
    const place = this.subagents.has(subagentRunId) ? {} : { parentId };
    this.subagents.set(subagentRunId, { stepId, name });
    const fields = { title: asText(event.description) ?? name, agent: name, native: { subagentRunId } };
    yield partEvent("step", stepId, { ...place, ...fields, status: "running" });
  }

  *endSubagent({ type, subagentRunId, outcome, result, message }: JsonObject): Iterable<ChatEvent> {
    const id = this.subagents.get(asText(subagentRunId))?.stepId;
    const status = type === "SUBAGENT_ERROR" ? "failed" : asObject(outcome).type === "suspended" ? "waiting" : "done";
    if (id) yield partEvent("step", id, { status, output: message ?? result });
  }
}
