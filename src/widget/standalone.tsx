import type { ComponentType, ReactNode } from "react";
import type { ApprovalProps } from "../parts/approval/approval.js";
import type { ChartProps } from "../parts/chart/chart.js";
import type { DownloadsProps } from "../parts/downloads/downloads.js";
import type { FileCardProps } from "../parts/file/file-card.js";
import type { GraphProps } from "../parts/graph/graph.js";
import { type MarkdownProps, MarkdownView } from "../parts/markdown/markdown.js";
import { type NoticeProps, NoticeView } from "../parts/notice/notice.js";
import type { SignInProps } from "../parts/sign-in/sign-in.js";
import type { SourcesProps } from "../parts/sources/sources.js";
import type { TableProps } from "../parts/table/table.js";
import { type TraceProps, TraceView } from "../parts/trace/trace.js";
import { EnsureScope, type ScopeProps } from "../ui/scope.js";
import {
  ApprovalView,
  ChartView,
  DownloadsView,
  FileCardView,
  GraphView,
  SignInView,
  SourcesView,
  TableView,
} from "./lazy-views.js";

/** A host's rows and schemas have types of their own, which TypeScript does not count as JSON. */
type Loose<P> = {
  [Field in keyof P]: Field extends "rows"
    ? readonly unknown[]
    : Field extends "figure" | "schema" | "values"
      ? unknown
      : P[Field];
};

type Standalone<Props> = (
  props: { [Name in keyof Props]: Name extends "part" ? Loose<Props[Name]> : Props[Name] } & ScopeProps,
) => ReactNode;

function standalone<Props extends object>(View: ComponentType<Props>): Standalone<Props> {
  return function Standalone({ theme, labels, locale, classNames, resolveUrl, dir, ...props }) {
    return (
      <EnsureScope {...{ theme, labels, locale, classNames, resolveUrl, dir }}>
        <View {...(props as Props)} />
      </EnsureScope>
    );
  };
}

/** An agent's Markdown, finished or still streaming. */
export const Markdown: Standalone<MarkdownProps> = /* @__PURE__ */ standalone(MarkdownView);
/** Rows to sort, filter, chart and download. */
export const Table: Standalone<TableProps> = /* @__PURE__ */ standalone(TableView);
/** A Plotly figure in the theme's colours, with its data as a table. */
export const Chart: Standalone<ChartProps> = /* @__PURE__ */ standalone(ChartView);
/** Nodes and edges to search and explore. */
export const Graph: Standalone<GraphProps> = /* @__PURE__ */ standalone(GraphView);
/** A file to preview and download. */
export const FileCard: Standalone<FileCardProps> = /* @__PURE__ */ standalone(FileCardView);
/** What an answer rests on. */
export const Sources: Standalone<SourcesProps> = /* @__PURE__ */ standalone(SourcesView);
/** The files and tables of an answer, singly or all at once. */
export const Downloads: Standalone<DownloadsProps> = /* @__PURE__ */ standalone(DownloadsView);
/** A request for approval, as a form made from its JSON Schema. */
export const Approval: Standalone<ApprovalProps> = /* @__PURE__ */ standalone(ApprovalView);
/** A request to sign in to a connection. */
export const SignIn: Standalone<SignInProps> = /* @__PURE__ */ standalone(SignInView);
/** The agent's working: steps, reasoning and the draft. */
export const Trace: Standalone<TraceProps> = /* @__PURE__ */ standalone(TraceView);
/** Something that the reader should know about a run. */
export const Notice: Standalone<NoticeProps> = /* @__PURE__ */ standalone(NoticeView);
