import { expect, test } from "vitest";
import { playground } from "./harness.js";

const open = playground();

const EVIDENCE = ["trace", "chart", "table", "citation"];

test.each([
  ["ag-ui", { views: EVIDENCE, approvals: true, actions: true, signIn: true }],
  ["ai-sdk", { views: EVIDENCE, approvals: true, actions: true, signIn: true }],
  ["openai", { views: ["trace"], actions: true }],
  ["dataiku", { views: ["trace", "table"], approvals: true }],
  ["aixplain", { views: ["trace"] }],
  ["virtualitics", { views: ["trace", "chart", "table"] }],
])("the same widget holds a conversation over %s", { timeout: 180_000 }, async (protocol, carries) => {
  const { page, ask, answer, part, button, state, requests } = await open({ protocol });
  const says = (text) => expect.poll(async () => (await answer()).textContent()).toContain(text);

  await ask("Revenue by region with a table");
  await says("leads on revenue");
  for (const view of carries.views) await part(view).first().waitFor();
  await ask("What was the revenue in APAC?");
  await says("came to");

  if (carries.approvals) {
    await ask("Schedule a delivery");
    await page.getByLabel(/^budget$/i).fill("900");
    await button("Approve").click();
    await says("Booked PO-20418 as standard, for up to €900,");
  }
  if (carries.actions) {
    await ask("Filter the dashboard to APAC in Q3");
    await says("The dashboard now shows APAC");
  }
  if (carries.signIn) {
    await ask("Query the warehouse");
    await part("sign-in").waitFor();
    const { id } = (await state()).messages.at(-1).parts.find(({ kind }) => kind === "sign-in");
    await page.evaluate((request) => window.chatStore.answer({ id: request, decision: "reject" }), id);
    await says("without access to warehouse");
  }

  const paths = requests.map((request) => new URL(request.url()).pathname).filter((path) => path.startsWith("/api/"));
  expect(new Set(paths.map((path) => path.split("/")[3]))).toEqual(new Set([protocol]));
  expect(await part("notice").count()).toBe(0);
});
