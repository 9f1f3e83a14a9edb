import type { ChatEvent, PartInput } from "../../core/events.js";
import { compact, type Json, type JsonObject } from "../../core/json.js";
import { asObject, asObjects, asText } from "../fields.js";
import { readItem, readRecords } from "./sources.js";

interface Head {
  readonly type?: string;
  readonly name?: string;
  readonly description?: string;
}

/** One part of an artifact, with the id and kind of what it is shown as. */
interface Slot {
  readonly id: string;
  part: JsonObject;
  kind?: string;
}

const typeOf = ({ type }: { readonly type?: Json }): string | undefined => asText(type)?.toUpperCase();
const isProse = (part: JsonObject): boolean => /^(TEXT|REASONING)$/.test(typeOf(part) ?? "");

function graphItem({ group_id, group_name, src, dst, id, label, properties }: JsonObject): JsonObject {
  const fields = Object.entries({
    id,
    label,
    source: src,
    target: dst,
    group: group_id,
    groupLabel: group_name,
    properties,
  });
  return Object.fromEntries(fields.filter((field): field is [string, Json] => field[1] != null));
}

function toPart(head: Head, part: JsonObject): PartInput & { kind: string } {
  const { name: title, description } = head;
  const type = typeOf(part);
  if (isProse(part)) {
    const text = asText(part.text) ?? "";
    const reasons = type === "REASONING" || typeOf(head) === "REASONING";
    return reasons ? { kind: "reasoning", text } : { kind: "file", name: title, mediaType: "text/plain", text };
  }
  if (type === "RECORDS") return { kind: "table", title, description, ...readRecords(part.records) };
  if (type === "DATA_INLINE") {
    return { kind: "file", name: title, mediaType: asText(part.mimeType), base64: asText(part.dataBase64) };
  }
  if (type !== "GRAPH") return { kind: "source", title, items: [readItem(part)] };
  const { graph_name, nodes, edges } = asObject(asObject(part.customData).graph);
  return {
    kind: "graph",
    title: title ?? asText(graph_name),
    description,
    nodes: asObjects(nodes).map(graphItem),
    edges: asObjects(edges).map(graphItem),
  };
}

/** An artifact with content but no `parts` is its own single part. */
function partsOf(artifact: JsonObject): JsonObject[] {
  const { id, name, description, hierarchy, parts, ...own } = artifact;
  if (Array.isArray(parts)) return asObjects(parts);
  return Object.entries(own).some(([key, value]) => key !== "type" && value !== null) ? [own] : [];
}

/** Gives the function that takes each artifact of a run in turn, merging those that share an id as Dataiku does. */
export function artifactReader(runId: string): (artifact: JsonObject) => Iterable<ChatEvent> {
  const known = new Map<string, { head: Head; slots: Map<string, Slot> }>();
  let serial = 0;

  return function* read(artifact) {
    const id = asText(artifact.id);
    const { head: old, slots } = known.get(id ?? "") ?? { head: {}, slots: new Map<string, Slot>() };
    const given = {
      type: asText(artifact.type),
      name: asText(artifact.name),
      description: asText(artifact.description),
    };
    const head = { ...old, ...compact(given) };
    if (id) known.set(id, { head, slots });
    const changed = new Set(JSON.stringify(head) === JSON.stringify(old) ? [] : slots.values());

    for (const part of partsOf(artifact)) {
      const slot: Slot = { id: `${runId}:artifact:${serial++}`, part };
      const index = asText(part.index) ?? slot.id;
      const earlier = slots.get(index);
      if (earlier && isProse(earlier.part) && isProse(part)) {
        earlier.part = { ...earlier.part, text: (asText(earlier.part.text) ?? "") + (asText(part.text) ?? "") };
        changed.add(earlier);
        continue;
      }
      if (earlier) changed.delete(earlier);
      if (earlier?.kind) yield { type: "remove", id: earlier.id };
      slots.delete(index);
      slots.set(index, slot);
      changed.add(slot);
    }

    for (const slot of changed) {
      if (isProse(slot.part) && !slot.part.text) continue;
      const part = compact({ ...toPart(head, slot.part), id: slot.id });
      if (slot.kind && slot.kind !== part.kind) yield { type: "remove", id: slot.id };
      slot.kind = part.kind;
      yield { type: "part", part };
    }
  };
}
