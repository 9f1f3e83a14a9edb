import type { Json, JsonObject } from "../../../core/json.js";
import { isRecord, own, pointerKeys } from "./schema.js";

/** Finds what a `$ref` names within the document. Nothing is ever fetched. */
export function createResolver(root: JsonObject): (reference: string) => Json | undefined {
  const named = new Map<string, Json>([["", root]]);
  const collect = (node: Json): void => {
    if (typeof node !== "object" || node === null) return;
    if (isRecord(node)) {
      if (typeof node.$id === "string" && /[^#]/.test(node.$id)) named.set(node.$id.replace(/#$/, ""), node);
      for (const anchor of [node.$anchor, node.$dynamicAnchor]) {
        if (typeof anchor === "string") named.set(`#${anchor}`, node);
      }
    }
    for (const child of Object.values(node)) collect(child);
  };
  collect(root);

  return (reference) => {
    const [document = "", fragment = ""] = reference.split("#");
    if (!named.has(document)) return undefined;
    if (fragment && !fragment.startsWith("/")) return named.get(`#${fragment}`);
    const follow = (pointer: string): Json | undefined => pointerKeys(pointer).reduce(own, named.get(document));
    return follow(fragment) ?? follow(decodeURIComponent(fragment));
  };
}
