import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { type Limit, limits } from "../../core/limits.js";
import type { NoticePart, PartFields } from "../../core/parts.js";
import type { LabelName } from "../../theme/labels.js";
import { Icon } from "../../ui/icon.js";
import { useUi } from "../../ui/scope.js";

export interface NoticeProps {
  part: PartFields<NoticePart>;
}

const ICONS = { info: Info, warning: TriangleAlert, error: CircleAlert };

const LIMITS: Record<Limit, LabelName> = {
  eventSize: "limitEventSize",
  nesting: "limitNesting",
  rows: "limitRows",
  columns: "limitColumns",
  nodes: "limitNodes",
  edges: "limitEdges",
  parts: "limitParts",
  textSize: "limitTextSize",
  fileSize: "limitFileSize",
};

export function NoticeView({ part: { level = "info", text, limit, code } }: NoticeProps): ReactNode {
  const { t, part } = useUi();
  const said =
    limit && Object.hasOwn(limits, limit)
      ? t("noticeLimit", { limit: t(LIMITS[limit], { count: limits[limit] }) })
      : text || (code === "unreadable" ? t("noticeUnreadable") : code);
  return (
    <div {...part("notice", "ap-notice", level)}>
      <Icon of={ICONS[level] ?? Info} className="ap-notice-mark" />
      <bdi className="ap-notice-text">{said}</bdi>
    </div>
  );
}
