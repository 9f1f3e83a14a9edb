import { afterEach, expect } from "vitest";

const blocked = [];
const content = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:";

// A setup file for the stories: it blocks every other origin, and fails a story that asks for one.
document.head.append(Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy", content }));
document.addEventListener("securitypolicyviolation", ({ blockedURI }) => blocked.push(blockedURI));

afterEach(() => expect(blocked.splice(0)).toEqual([]));
