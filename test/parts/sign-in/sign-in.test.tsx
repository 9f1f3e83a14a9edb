import { SignIn } from "agentpane";
import { StrictMode } from "react";
import { afterEach, expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { render } from "vitest-browser-react";
import { ViewStateScope } from "../../../src/ui/view-state.js";

const button = (name) => page.getByRole("button", { name, exact: true });
const field = (name) => page.getByLabelText(name, { exact: true });
const url = `${location.origin}/authorize?state=1`;
const APPROVED = [[{ id: "s1", decision: "approve" }]];

afterEach(() => vi.restoreAllMocks());

async function show(part, props = {}) {
  const tries = [];
  const kept = new Map();
  const onAnswer = props.onAnswer ?? vi.fn();
  const onSignIn = (attempt) => new Promise((resolve, reject) => tries.push({ ...attempt, resolve, reject }));
  const screen = await render(
    <StrictMode>
      <ViewStateScope name="test" values={kept}>
        <SignIn part={{ id: "s1", connection: "warehouse", ...part }} {...{ onAnswer, onSignIn }} {...props} />
      </ViewStateScope>
    </StrictMode>,
  );
  const answered = async (calls) => expect.poll(() => onAnswer.mock.calls).toStrictEqual(calls);
  return { ...screen, onAnswer, answered, tries, kept };
}

test("a wrong password shows the host's error, and the right one carries on once with no trace of it", async () => {
  const { tries, answered, container, kept } = await show({ method: "password" });
  await field("User name").fill(" ada ");
  await userEvent.type(field("Password"), "wrong{Enter}{Enter}");
  expect(tries).toHaveLength(1);
  tries[0].reject(new Error("Wrong user name or password."));
  await expect.element(page.getByRole("alert")).toHaveTextContent("Wrong user name or password.");
  await userEvent.keyboard("s3cret {Enter}");
  expect(tries[1]).toMatchObject({ method: "password", credentials: { username: "ada", password: "s3cret " } });
  expect(container.innerHTML + JSON.stringify([...kept])).not.toContain("s3cret");
  tries[1].resolve();
  await answered(APPROVED);
  await expect.element(container).toHaveTextContent("Signed in warehouse");
  expect(container.contains(document.activeElement)).toBe(true);
});

test("the host says which method applies, and an empty key is not sent", async () => {
  const { tries } = await show({}, { connections: { warehouse: { method: "api-key", keyLabel: "Token" } } });
  await button("Sign in").click();
  await expect.element(field("Token")).toHaveAccessibleDescription("This is required.");
  await userEvent.keyboard(" key-1 {Enter}");
  expect(tries).toMatchObject([{ credentials: { key: "key-1" }, request: { connection: "warehouse" } }]);
});

test("when the popup is blocked the card stays, with a link and a retry, and success resumes once", async () => {
  const open = vi.spyOn(window, "open").mockReturnValue(null);
  const { tries, answered } = await show({ method: "oauth", url });
  await button("Sign in").click();
  await expect.element(page.getByRole("status")).toHaveTextContent("blocked");
  await expect.element(page.getByRole("link")).toHaveAttribute("href", url);
  const popup = { opener: window };
  open.mockReturnValue(popup);
  await button("Retry").click();
  expect(popup.opener).toBeNull();
  expect(tries).toHaveLength(1);
  tries[0].resolve();
  await answered(APPROVED);
});

test("a refused OAuth sign-in starts over with a new address from the host", async () => {
  const open = vi.spyOn(window, "open").mockReturnValue({ close() {} });
  let flows = 0;
  const { tries } = await show(
    {},
    { connections: async () => ({ method: "oauth", url: `/authorize?state=${++flows}` }) },
  );
  await button("Sign in").click();
  tries[0].reject("Access was denied.");
  await expect.element(page.getByRole("alert")).toHaveTextContent("Access was denied.");
  await button("Retry").click();
  await button("Sign in").click();
  expect(open.mock.calls.map(([address]) => address)).toEqual(["/authorize?state=1", "/authorize?state=2"]);
});

test.each([
  ["javascript:alert(1)", undefined],
  ["mailto:a@example.com", undefined],
  [url, () => false],
])("the address %s is never opened or linked", async (address, resolveUrl) => {
  const { container } = await show({ method: "oauth", url: address }, { resolveUrl });
  await expect.element(page.getByText("not allowed here")).toBeVisible();
  expect(container.querySelector("a")).toBeNull();
  await expect.element(button("Sign in")).not.toBeInTheDocument();
});

test("a device code shows with its link and countdown, and is waited for once", async () => {
  const { tries, answered } = await show({ url, code: "WDJB-MJHT", expiresAt: Date.now() + 600_000 });
  await expect.element(page.getByText("WDJB-MJHT")).toBeVisible();
  await expect.element(button("Copy")).toBeVisible();
  await expect.element(page.getByRole("link")).toHaveAttribute("href", url);
  await expect.element(page.getByRole("timer")).toHaveTextContent(/Expires in \d+:\d\d/);
  await expect.poll(() => tries).toMatchObject([{ method: "device-code", request: { code: "WDJB-MJHT" } }]);
  tries[0].resolve();
  await answered(APPROVED);
});

test("when the host's code expires, the reader gets a new one and the request stays open", async () => {
  const connections = vi
    .fn(() => ({ method: "device-code", url, code: "NEW" }))
    .mockReturnValueOnce({ method: "device-code", url, code: "OLD", expiresAt: Date.now() });
  const { tries, onAnswer } = await show({}, { connections });
  await button("Get a new code").click();
  await expect.poll(() => tries.filter(({ signal }) => !signal.aborted)).toMatchObject([{ request: { code: "NEW" } }]);
  expect(onAnswer).not.toHaveBeenCalled();
});

test("cancelling aborts the try and forgets the secret; the card reopens, or the turn goes on without", async () => {
  const { tries, answered } = await show({ method: "api-key" });
  await userEvent.type(field("API key"), "key-1{Enter}");
  await button("Cancel").click();
  expect(tries[0].signal.aborted).toBe(true);
  tries[0].resolve();
  await expect.element(button("Reopen")).toHaveFocus();
  await userEvent.keyboard("{Enter}");
  await expect.element(field("API key")).toHaveValue("");
  await expect.element(field("API key")).toHaveFocus();
  await button("Continue without").click();
  await answered([[{ id: "s1", decision: "reject" }]]);
});

test("if the answer fails after a good secret, it is sent again with no retyping", async () => {
  const onAnswer = vi.fn().mockRejectedValueOnce(new Error("Offline"));
  const { tries, answered } = await show({ method: "api-key" }, { onAnswer });
  await userEvent.type(field("API key"), "key-1{Enter}");
  tries[0].resolve();
  await button("Retry").click();
  await answered([...APPROVED, ...APPROVED]);
  expect(tries).toHaveLength(1);
});

test("a connection's name is not repeated beside a title that only changes its case", async () => {
  const { container } = await show({ method: "api-key", connection: "crm", title: "CRM" });
  await expect.element(container).toHaveTextContent("CRM");
  expect(container.textContent).not.toContain("crm");
});

test("with nowhere to send a secret, none is asked for", async () => {
  const { container } = await show({ method: "password" }, { onSignIn: undefined });
  await expect.element(page.getByText("cannot sign in to this connection")).toBeVisible();
  expect(container.querySelector("input")).toBeNull();
});

test.each([
  [{ method: "api-key" }, { onSignIn: undefined }, "Add an onSignIn prop"],
  [{}, { connections: { warehouse: { method: "apikey" } } }, "Use one of: password, api-key, oauth, device-code"],
  [{}, { connections: { warehose: { method: "password" } } }, "Give its connection one in the connections prop"],
])("the request %j with the props %j tells the developer the fix", async (part, props, fix) => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  await show(part, props);
  await expect.element(button("I have signed in")).toBeVisible();
  expect(warn.mock.calls).toEqual([[expect.stringContaining(fix)]]);
});

test("where the host cannot tell, the reader says that they have signed in", async () => {
  const { tries, answered } = await show({ url, code: "A1" }, { connections: { warehouse: { manual: true } } });
  await button("I have signed in").click();
  await answered(APPROVED);
  expect(tries).toEqual([]);
});

test("a failed look-up shows its error and can be tried again", async () => {
  const connections = vi.fn(() => ({ method: "api-key" })).mockRejectedValueOnce(new Error("No such connection."));
  await show({}, { connections });
  await expect.element(page.getByRole("alert")).toHaveTextContent("No such connection.");
  await button("Retry").click();
  await expect.element(field("API key")).toBeVisible();
});
