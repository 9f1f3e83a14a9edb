import { Approval } from "agentpane";
import { beforeAll, expect, test } from "vitest";
import { page } from "vitest/browser";
import { render } from "vitest-browser-react";
import { field, object, show } from "./support.js";

const schema = object({ copies: { type: "integer", minimum: 1 } });
const violations = [];
const loaded = (name) => performance.getEntriesByType("resource").some((entry) => name.test(entry.name));

beforeAll(() => {
  performance.setResourceTimingBufferSize(5000);
  const policy = { httpEquiv: "Content-Security-Policy", content: "script-src 'self'" };
  document.head.append(Object.assign(document.createElement("meta"), policy));
  document.addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI));
});

async function correctAndApprove(validator) {
  const { approve } = await show(schema, { copies: 0 }, { validator });
  await expect.element(field("Copies")).toHaveAccessibleDescription("Enter 1 or more.");
  await field("Copies").fill("2");
  expect(await approve()).toEqual({ copies: 2 });
}

test("a receipt loads no form code", async () => {
  const answer = { id: "a1", decision: "approve", values: { copies: 2 } };
  await render(<Approval part={{ tool: "print", schema, values: { copies: 1 }, answer }} onAnswer={() => {}} />);
  await page.getByText("Approved with changes").click();
  expect(loaded(/form-chunk|rjsf|cfworker|re2js/)).toBe(false);
});

test("where eval is forbidden, the interpreter validates and submits with no violation", async () => {
  await correctAndApprove("interpreter");
  expect(loaded(/form-chunk/)).toBe(true);
  expect(violations).toEqual([]);
});

test("the engine for patterns is fetched only for a schema that has one, even as JSON text", async () => {
  await (await show(schema, { copies: 1 }, { validator: "interpreter" })).unmount();
  expect(loaded(/re2js/)).toBe(false);
  const coded = JSON.stringify(object({ code: { type: "string", pattern: "^\\d+$" } }));
  await show(coded, { code: "x" }, { validator: "interpreter" });
  await expect.element(field("Code")).toHaveAccessibleDescription(/expected format/);
  expect([loaded(/re2js/), violations]).toEqual([true, []]);
});

test("where eval is forbidden, the default falls back by itself and never fetches ajv", async () => {
  await correctAndApprove(undefined);
  await expect.poll(() => violations).toEqual(["eval"]);
  expect(loaded(/schema\/ajv/)).toBe(false);
});
