import { AgentChat, createChatStore } from "agentpane";
import { expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { render } from "vitest-browser-react";
import { memoryStorage } from "../storage/memory.js";
import { manual } from "../support/events.js";

const button = (name) => page.getByRole("button", { name, exact: true });
const composer = page.getByRole("textbox", { name: "Message" });
const tray = page.getByRole("list", { name: "Attachments" });
const csv = (name = "a.csv", content = "id\n88\n", type = "text/csv") => new File([content], name, { type });
const pick = (...files) => userEvent.upload(document.querySelector("input[type=file]"), files);

async function show(extra = { capabilities: { attachments: true } }, props = {}) {
  const { runs, transport } = manual(extra);
  const store = createChatStore({ transport });
  await render(<AgentChat store={store} {...props} />);
  const sent = async () => {
    await expect.poll(() => runs.length).toBe(1);
    return runs[0].request.messages.at(-1).parts;
  };
  return { runs, sent, store };
}

function transfer(files, data = {}) {
  const made = new DataTransfer();
  for (const file of files) made.items.add(file);
  for (const [type, value] of Object.entries(data)) made.setData(type, value);
  return made;
}

const CAUGHT = { bubbles: true, cancelable: true };
const drag = (type, ...files) =>
  document
    .querySelector("[data-part=thread]")
    .dispatchEvent(new DragEvent(type, { ...CAUGHT, dataTransfer: transfer(files) }));
const paste = (files, data) =>
  composer.element().dispatchEvent(new ClipboardEvent("paste", { ...CAUGHT, clipboardData: transfer(files, data) }));

/** Uploads that the test settles by hand. */
function uploads() {
  const calls = [];
  const upload = ({ file }, options) =>
    new Promise((resolve, reject) => calls.push({ file, resolve, reject, ...options }));
  return { calls, upload };
}

test("files that are picked, dropped and pasted go inline, byte for byte, less the one removed", async () => {
  const { sent } = await show();
  await pick(csv());
  drag("dragover", csv());
  await expect.element(composer).toHaveAttribute("placeholder", "Drop files to attach them");
  drag("drop", csv("b.bin", new Uint8Array([0, 255, 254]), ""), csv("gone.csv"));
  await button("Remove gone.csv").click();
  paste([csv("c.md", "#", "")]);
  await composer.fill("Look");
  await userEvent.keyboard("{Enter}");
  expect(await sent()).toMatchObject([
    { text: "Look" },
    { kind: "file", name: "a.csv", mediaType: "text/csv", base64: "aWQKODgK" },
    { name: "b.bin", mediaType: "application/octet-stream", base64: "AP/+" },
    { name: "c.md", mediaType: "text/markdown", base64: "Iw==" },
  ]);
  await expect.element(tray).not.toBeInTheDocument();
});

test.each([
  ["a byte order mark and CRLF", [0xef, 0xbb, 0xbf, 0x69, 0x64, 0x0d, 0x0a, 0x0d, 0x0a]],
  ["UTF-16", [0xff, 0xfe, 0x69, 0, 0x0d, 0, 0x0a, 0]],
  ["Windows-1252 and a bare CR", [0x80, 0x3b, 0xe9, 0x0d, 0x1a]],
])("a CSV file saved with %s is not decoded on its way", async (_, bytes) => {
  const { sent } = await show();
  await pick(csv("EXPORT.CSV", new Uint8Array(bytes), "application/vnd.ms-excel"));
  await button("Send").click();
  expect(await sent()).toMatchObject([{ mediaType: "text/csv", base64: btoa(String.fromCharCode(...bytes)) }]);
});

test("a file's name stays text, whatever is in it", async () => {
  const { sent } = await show(undefined, { attachments: { accept: [".csv"] } });
  const name = "../<img src=x>{count}$&.csv";
  drag("drop", csv(name), csv(`${name}.exe`), csv("__proto__"));
  await expect.element(tray).toHaveTextContent(name);
  await expect.element(page.getByRole("alert")).toHaveTextContent(`${name}.exe was not attached`);
  expect(document.querySelector("img")).toBeNull();
  await button("Send").click();
  expect(await sent()).toMatchObject([{ name }]);
});

test("accept may be one string, as on an input, and other mistakes in the limits are named", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  await show(undefined, { attachments: { accept: "image/*, .csv", maxSize: "5MB", maxFiles: 1 } });
  drag("drop", csv(), csv("x.exe", "x", ""));
  await expect.element(tray).toHaveTextContent("a.csv");
  await expect.element(page.getByRole("alert")).toHaveTextContent("the types allowed are images, CSV.");
  expect(warn.mock.calls.flat()).toEqual([
    "agentpane: attachments.maxFiles does not exist. Use one of: accept, maxSize, maxCount.",
    'agentpane: attachments.maxSize is ignored: it is "5MB". Give it a number.',
  ]);
  warn.mockRestore();
});

test.each([undefined, "/files/1", { location: "/files/1" }])(
  "an upload that gives %j fails, and says what it must give",
  async (given) => {
    await show({ upload: async () => given });
    await pick(csv());
    await expect.element(page.getByRole("alert")).toHaveTextContent("upload() must give { url } or { native }.");
  },
);

test("a picture has a preview, and can be sent with no words", async () => {
  const { sent } = await show();
  const source = new OffscreenCanvas(4, 2);
  Object.assign(source.getContext("2d"), { fillStyle: "red" }).fillRect(0, 0, 4, 2);
  paste([new File([await source.convertToBlob()], "image.png", { type: "image/png" })], { "text/html": "<img>" });
  const pixel = () => [...(document.querySelector("canvas")?.getContext("2d").getImageData(9, 9, 1, 1).data ?? [])];
  await expect.poll(pixel).toEqual([255, 0, 0, 255]);
  await button("Send").click();
  expect(await sent()).toMatchObject([{ name: "image.png" }]);
});

test("cells copied from a spreadsheet paste as text, not as their picture", async () => {
  await show();
  expect(paste([csv("image.png")], { "text/html": "<table>", "text/plain": "1\t2" })).toBe(true);
});

test("each refusal names the file and the limit, and the other files stay", async () => {
  await show(undefined, { attachments: { accept: ["text/csv", ".TSV"], maxSize: 1000, maxCount: 2 } });
  const fromWindows = csv("A.CSV", "x", "application/vnd.ms-excel");
  drag("drop", fromWindows, csv("x.exe", "x", ""), csv("big.csv", "x".repeat(1001)), csv("none.csv", ""));
  const alert = page.getByRole("alert");
  await expect.element(alert).toHaveTextContent("x.exe was not attached: the types allowed are CSV, TSV.");
  await expect.element(alert).toHaveTextContent("big.csv was not attached: it is over the limit of 1 kB.");
  await expect.element(alert).toHaveTextContent("none.csv was not attached: it is empty.");
  drag("drop", fromWindows, csv("b.tsv", "x", ""), csv("c.csv"));
  await expect.element(alert).toHaveTextContent(/^c.csv was not attached: a message can have at most 2 files.$/);
  expect(tray.getByRole("listitem").elements()).toHaveLength(2);
});

test("the transport's types hold as well as the host's", async () => {
  await show({ capabilities: { attachments: ["image/*"] } }, { attachments: { accept: ["*/*"] } });
  drag("drop", csv());
  await expect.element(page.getByRole("alert")).toHaveTextContent("the types allowed are images.");
});

test("an upload shows its progress, and a question sent meanwhile waits for it", async () => {
  const { calls, upload } = uploads();
  const { runs, sent } = await show({ upload });
  await pick(csv());
  await expect.poll(() => calls.length).toBe(1);
  calls[0].onProgress({ fraction: 0.4 });
  await expect.element(page.getByRole("progressbar", { name: "Uploading a.csv" })).toHaveAttribute("value", "0.4");
  await composer.fill("Look");
  await userEvent.keyboard("{Enter}");
  await expect.element(page.getByText("will be sent when its files are ready")).toBeVisible();
  expect(runs).toEqual([]);
  calls[0].resolve({ url: "/files/1", native: { id: 1 } });
  const file = { id: "file#0", kind: "file", name: "a.csv", mediaType: "text/csv", size: 6 };
  expect((await sent())[1]).toEqual({ ...file, url: "/files/1", native: { id: 1 } });
});

test("a failed upload holds the question back until it is tried again, and removing one aborts it", async () => {
  const { calls, upload } = uploads();
  const onError = vi.fn();
  const { runs, sent } = await show({ upload }, { onError });
  await pick(csv(), csv("b.csv"));
  await button("Remove b.csv").click();
  expect(calls.map(({ signal }) => signal.aborted)).toEqual([false, true]);
  await composer.fill("Look");
  await userEvent.keyboard("{Enter}");
  calls[0].reject(new Error("Too busy"));
  await expect.element(page.getByRole("alert")).toHaveTextContent("Upload failed: Too busy");
  await userEvent.keyboard("{Enter}");
  expect([runs, onError.mock.calls.length]).toEqual([[], 1]);
  await button("Retry a.csv").click();
  calls[2].resolve({ url: "/files/2" });
  await button("Send").click();
  expect(await sent()).toMatchObject([{ text: "Look" }, { url: "/files/2" }]);
});

test("unsent files stay with their thread", async () => {
  const { store } = await show(undefined, { storage: memoryStorage() });
  await pick(csv());
  await composer.fill("Look");
  await expect.element(tray).toBeVisible();
  const id = store.getState().threadId;
  await store.newThread();
  await expect.element(tray).not.toBeInTheDocument();
  await store.openThread({ id });
  await expect.element(tray).toHaveTextContent("a.csv");
});

test.each([
  ["the transport takes none", {}, {}],
  ["the host allows none", { capabilities: { attachments: true } }, { attachments: false }],
])("where %s there is no button, and a drop is left to the page", async (_, extra, props) => {
  await show(extra, props);
  expect([button("Attach files").query(), drag("drop", csv()), paste([csv()])]).toEqual([null, true, true]);
});
