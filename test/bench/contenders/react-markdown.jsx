import Markdown from "react-markdown";
import remarkGfm from "remark-gfm";
import { bare } from "./bare.jsx";

const PLUGINS = [remarkGfm];

export const { prepare, mount } = bare(({ text }) => <Markdown remarkPlugins={PLUGINS}>{text}</Markdown>);
