import type { Part } from "./parts.js";

/** A version 4 UUID. `crypto.randomUUID` is missing from pages on plain HTTP, and this is not. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(36));
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (slot, index: number) => {
    const random = bytes[index] ?? 0;
    return (slot === "x" ? random % 16 : 8 + (random % 4)).toString(16);
  });
}

/** The id by which the backend knows a part. */
export function wireId(part: Part): string;
export function wireId(part: Partial<Pick<Part, "id" | "wireId">>): string | undefined;
export function wireId(part: Partial<Pick<Part, "id" | "wireId">>): string | undefined {
  return part.wireId ?? part.id;
}
