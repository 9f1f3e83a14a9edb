import { Streamdown } from "streamdown/core";
import { bare } from "./bare.jsx";

// The entry with no raw HTML, and all that can be switched off is: sanitising, buttons, line numbers, inner scrollers.
const SETTINGS = {
  rehypePlugins: [],
  controls: false,
  lineNumbers: false,
  linkSafety: { enabled: false },
  codeBlockMaxHeight: 0,
  tableMaxHeight: 0,
};

export const { prepare, mount } = bare(({ text, streaming }) => (
  <Streamdown {...SETTINGS} isAnimating={streaming}>
    {text}
  </Streamdown>
));
