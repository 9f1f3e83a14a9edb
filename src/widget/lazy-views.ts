import { lazyView } from "../ui/lazy.js";

export const TableView = lazyView(async () => (await import("../parts/table/table.js")).TableView, "table");
export const ChartView = lazyView(async () => (await import("../parts/chart/chart.js")).ChartView, "figure");
export const GraphView = lazyView(async () => (await import("../parts/graph/graph.js")).GraphView, "figure");
export const FileCardView = lazyView(async () => (await import("../parts/file/file-card.js")).FileCardView);
export const SourcesView = lazyView(async () => (await import("../parts/sources/sources.js")).SourcesView);
export const DownloadsView = lazyView(async () => (await import("../parts/downloads/downloads.js")).DownloadsView);
export const ApprovalView = lazyView(async () => (await import("../parts/approval/approval.js")).ApprovalView, "card");
export const SignInView = lazyView(async () => (await import("../parts/sign-in/sign-in.js")).SignInView, "card");
export const ActionView = lazyView(async () => (await import("../parts/action/action.js")).ActionView);
