import { useMemo } from "react";
import { type Json, toJson } from "../../core/json.js";

export interface JsonProp {
  /** Absent if it was `null`, as in any optional field of a part. */
  readonly value?: Json;
  /** It is nested past the limit, or contains itself. */
  readonly unreadable?: boolean;
}

/** A prop as plain data, which keeps its identity for as long as its content is the same. */
export function useJson(prop: unknown): JsonProp {
  const text = useMemo(() => {
    try {
      return JSON.stringify(toJson(prop));
    } catch {
      return undefined;
    }
  }, [prop]);
  return useMemo(() => (text ? { value: JSON.parse(text) ?? undefined } : { unreadable: true }), [text]);
}
