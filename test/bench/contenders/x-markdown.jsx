import { XMarkdown } from "@ant-design/x-markdown";
import { bare } from "./bare.jsx";

const STREAMING = { hasNextChunk: true, enableAnimation: false };
const FINISHED = { hasNextChunk: false, enableAnimation: false };

export const { prepare, mount } = bare(({ text, streaming }) => (
  <XMarkdown content={text} streaming={streaming ? STREAMING : FINISHED} />
));
