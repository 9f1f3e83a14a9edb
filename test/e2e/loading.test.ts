import { expect, test } from "vitest";
import { playground } from "./harness.js";

const open = playground();

const HEAVY = {
  chart: /plotly|parts\/chart\/.*\.tsx/,
  graph: /cytoscape|parts\/graph\/.*\.tsx/,
  form: /rjsf|parts\/approval\/.*\.tsx/,
  zip: /fflate|downloads\/zip/,
};

const fetched = (requests) =>
  Object.keys(HEAVY).filter((name) => requests.some((each) => HEAVY[name].test(each.url())));

test("heavy code is fetched only when needed, from the page's own origin, and never reloads the page", async () => {
  const { page, ask, answer, part, button, requests } = await open();
  await ask("What can you do?");
  await ask("Revenue in Q3");
  await page.getByText("Revenue for Q3 2025 came to").first().waitFor();
  await answer();
  expect(fetched(requests)).toEqual([]);

  await ask("Revenue by month");
  await part("chart").locator(".scatterlayer .point").first().waitFor();
  expect(fetched(requests)).toEqual(["chart"]);

  await ask("Who buys what?");
  await part("graph").locator("canvas").first().waitFor();
  await ask("How is margin calculated?");
  await page.getByRole("tab", { name: "Sources 3" }).click();
  await part("source").first().waitFor();
  await ask("Schedule a delivery");
  await page.getByLabel("Priority", { exact: true }).waitFor();
  await ask("Write a report");
  await page.getByRole("tab", { name: /Downloads/ }).click();
  await Promise.all([page.waitForEvent("download"), button("Download all (.zip)").click()]);
  expect(fetched(requests)).toEqual(Object.keys(HEAVY));

  const addresses = requests.map((request) => new URL(request.url())).filter(({ protocol }) => protocol !== "data:");
  expect([...new Set(addresses.map(({ origin }) => origin))]).toEqual([new URL(page.url()).origin]);
  expect(requests.filter((request) => request.isNavigationRequest())).toHaveLength(1);
});

test.each([
  ["the view itself", /parts\/table\/table\.tsx/, "Top 5 customers", (page) => page.getByRole("columnheader")],
  ["a library that it needs", /plotly.*cartesian/, "Revenue by region", (page) => page.locator(".barlayer .point")],
])("when %s fails to load, the part says so and loads on Retry", async (_, chunk, question, drawn) => {
  const { page, ask, answer, part, button } = await open();
  await page.route(chunk, (route) => route.abort());
  await ask(question);
  await part("error").getByText("could not be loaded").waitFor();
  expect(await (await answer()).textContent()).toContain("leads on revenue");

  await page.unroute(chunk);
  await button("Retry", part("error")).click();
  await expect.poll(() => drawn(page).count()).toBeGreaterThan(0);
  expect(await part("error").count()).toBe(0);
});
