import { onTestFinished } from "vitest";
import { limits } from "../../src/core/limits.js";

/** Lowers a limit until the test ends, so that passing it takes little time and memory. */
export function lowerLimit(name, value) {
  const before = { ...limits };
  Object.assign(limits, { [name]: value });
  onTestFinished(() => void Object.assign(limits, before));
}
