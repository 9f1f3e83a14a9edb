export { Approval, Chart, Downloads, FileCard, Graph, Markdown, SignIn, Sources, Table } from "./widget/standalone.js";
