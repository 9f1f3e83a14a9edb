// The least that an update can cost: plain text appended to the DOM, a block to a line, with no React.
import { followedContent } from "./bare.jsx";

export function prepare() {}

export function mount(host) {
  const content = followedContent(host);
  const add = (parent) => parent.appendChild(document.createElement("div"));
  let lines = 0;
  let line;
  const startLine = () => {
    // In groups, so that layout passes over finished lines.
    if (lines++ % 32 === 0) add(content).style.contain = "content";
    line = add(content.lastChild).appendChild(new Text());
  };
  startLine();
  return {
    ask() {},
    append(text) {
      for (const [at, piece] of text.split("\n").entries()) {
        if (at > 0) startLine();
        line.appendData(piece);
      }
    },
    finish() {},
    unmount: () => host.replaceChildren(),
  };
}
