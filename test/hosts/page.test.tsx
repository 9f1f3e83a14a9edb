import { AgentChat, createChatStore, http } from "agentpane";
import { agentResponse } from "agentpane/agent";
import bootstrap from "bootstrap/dist/css/bootstrap.css?inline";
import { expect, onTestFinished, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { render } from "vitest-browser-react";
import { agent } from "./apps/shared/agent.js";

const transport = http({ url: "/api/agent", fetch: (url, init) => agentResponse(new Request(url, init), agent) });

const AGGRESSIVE = `
  * { box-sizing: content-box; margin: 3px; padding: 2px; }
  body { font: italic bold 22px/3 serif; color: red; letter-spacing: 2px; word-spacing: 9px; text-align: center;
    text-transform: uppercase; text-indent: 30px; text-shadow: 1px 1px red; white-space: nowrap; word-break: break-all; }
  main div, section, figure, fieldset, form { position: relative; float: left; border: 2px dotted red; background: pink; }
  main p, li, blockquote, dd, dt { margin: 30px; color: green; font-size: 30px; line-height: 4; max-width: 100px; }
  h1, h2, h3, h4, legend { font: 50px cursive; border-bottom: 4px solid; text-decoration: underline; }
  h2::before, li::before, a::after, blockquote::before, label::after { content: "!!"; }
  ul, ol { list-style: none; display: flex; columns: 2; }
  a { font-weight: 900; } a:link, a:visited { color: orange; text-decoration: none; }
  button, input, select, textarea { width: 100%; min-width: 200px; height: 60px; max-height: 70px; border: 5px solid blue;
    border-radius: 20px; background: yellow; box-shadow: 0 0 9px red; opacity: 0.5; outline: 3px solid red;
    transform: rotate(2deg); text-transform: lowercase; }
  label, span, strong { display: block; font-weight: 100; white-space: pre; }
  table { width: 50%; table-layout: fixed; border-spacing: 9px; } th, td { padding: 30px; background: grey; }
  tr { background: silver; }
  pre, code { background: black; color: lime; white-space: normal; overflow: hidden; }
  svg { display: block; width: 100%; height: auto; max-width: 100%; } img, canvas { max-width: 100%; border: 3px solid; }`;

const LOOK = `color background-color font-size font-weight font-style line-height letter-spacing word-spacing opacity
  text-transform text-decoration-line text-shadow text-align border-top-width border-bottom-width border-radius box-shadow
  outline-style list-style-type transform`.split(/\s+/);

function addStyles(css) {
  const style = Object.assign(document.createElement("style"), { textContent: css });
  document.head.append(style);
  onTestFinished(() => style.remove());
}

/** A turn with one of most things, all drawn. */
async function review() {
  const store = createChatStore({ transport });
  await store.send({ text: "Review the refunds" });
  const style = { position: "fixed", inset: 0, margin: 0, width: 800, height: 2600 };
  const { container } = await render(
    <main>
      <AgentChat store={store} theme={{ fontFamily: "sans-serif" }} style={style} />
    </main>,
  );
  for (const drawn of [
    ".legendtext",
    ".ap-graph-canvas[aria-busy=false]",
    ".ap-grid-table td",
    ".ap-select",
    ".ap-code-keyword",
  ]) {
    await expect.poll(() => container.querySelector(drawn)).toBeTruthy();
  }
  return container.querySelector(".ap-root");
}

/** One line for each fact of how the visible elements look. */
function look(root) {
  const elements = [root, ...root.querySelectorAll(":not(svg *)")];
  return elements.flatMap((element, index) => {
    if (!element.checkVisibility()) return [];
    const { x, y, width, height } = element.getBoundingClientRect();
    const style = getComputedStyle(element);
    const foreign = element.matches(".ap-foreign *");
    const facts = [
      `box ${[x, y, width, height].map(Math.round)}`,
      ...(foreign ? [] : LOOK.map((name) => `${name} ${style.getPropertyValue(name)}`)),
      ...["::before", "::after"].map((pseudo) => `${pseudo} ${getComputedStyle(element, pseudo).content}`),
    ];
    return facts.map((fact) => `${index} ${element.localName}.${element.classList[0]} ${fact}`);
  });
}

test("the stylesheet, and a chat with a chart and a graph, change no computed style of the host", async () => {
  document.body.className = "dark";
  const { container } = await render(
    <>
      <h2>Ledger</h2>
      <button type="button">Save</button>
      <p className="hidden container root">
        <a href="/">Home</a> <input aria-label="Search" /> <code>x</code>
      </p>
    </>,
  );
  const host = [document.documentElement, document.body, ...container.querySelectorAll("*")];
  const computed = () =>
    host.map((element) => [...element.computedStyleMap()].map(([name, value]) => `${name}: ${value}`));
  const ours = [...document.styleSheets].find((sheet) => sheet.ownerNode.textContent.includes(".ap-root"));
  ours.disabled = true;
  const before = computed();
  ours.disabled = false;
  await review();
  expect(computed()).toEqual(before);
});

test.each([
  ["Bootstrap", bootstrap],
  ["a page's aggressive rules for bare elements", AGGRESSIVE],
])("under %s, every element keeps its place and its look", async (_, css) => {
  const root = await review();
  const before = new Set(look(root));
  addStyles(css);
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
  expect(look(root).filter((fact) => !before.has(fact))).toEqual([]);
});

test("two widgets on a page keep their own fonts, bubbles, classes and footers", async () => {
  addStyles(":root { --brand-tint: rgb(0, 0, 200) } .square { border-radius: 0 }");
  const widget = (name, theme, classNames) => (
    <AgentChat {...{ transport, theme, classNames }} initialPrompt={name} components={{ Footer: () => `By ${name}` }} />
  );
  const { container } = await render(
    <>
      {widget("Sales", { fontFamily: "serif", sunken: "rgb(200, 0, 0)" }, { composer: "square" })}
      {widget("Stock", { fontFamily: "monospace", sunken: "var(--brand-tint)" })}
    </>,
  );
  await expect.element(page.getByText("You said: Stock", { exact: true })).toBeInTheDocument();
  const looks = [...container.querySelectorAll("[data-part=root]")].map((root) => {
    const question = root.querySelector("[data-part=message]");
    const fills = [question, ...question.querySelectorAll("*")].map((each) => getComputedStyle(each).backgroundColor);
    const composer = root.querySelector("[data-part=composer]");
    return [
      getComputedStyle(question).fontFamily,
      fills.find((fill) => fill.startsWith("rgb(")),
      getComputedStyle(composer).borderRadius,
      /By \w{5}/.exec(root.textContent)[0],
    ];
  });
  expect(looks).toEqual([
    ["serif", "rgb(200, 0, 0)", "0px", "By Sales"],
    ["monospace", "rgb(0, 0, 200)", "10px", "By Stock"],
  ]);
});

test("on plain HTTP, with no randomUUID and no clipboard, a question is sent and its answer copied", async () => {
  Object.defineProperty(crypto, "randomUUID", { value: undefined, configurable: true });
  const clipboard = vi.spyOn(navigator, "clipboard", "get").mockReturnValue(undefined);
  onTestFinished(() => {
    delete crypto.randomUUID;
    clipboard.mockRestore();
  });
  await render(<AgentChat transport={transport} />);
  const composer = page.getByRole("textbox", { name: "Message" });
  await composer.fill("Hello");
  await userEvent.keyboard("{Enter}");
  await page.getByRole("button", { name: "Copy answer" }).click();
  await expect.element(page.getByText("Copied")).toBeInTheDocument();
  await composer.click();
  await userEvent.paste();
  await expect.element(composer).toHaveValue("You said: Hello");
});
