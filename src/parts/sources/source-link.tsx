import type { ReactNode } from "react";
import { useUi } from "../../ui/scope.js";
import { NO_ORIGIN } from "../../ui/url.js";
import { clip } from "../values/values.js";

/** A title that leads to its URL, with the site beside it since a title can claim anything. */
export function SourceLink({ url, title }: { url: string; title: string | undefined }): ReactNode {
  const { t, judgeUrl } = useUi();
  const verdict = judgeUrl(url, "link");
  if (verdict.access === "refused") {
    return (
      <>
        <bdi>{clip(title || url)}</bdi> <span className="ap-meta ap-source-site">{t("linkUnavailable")}</span>
      </>
    );
  }
  const { origin, host } = new URL(verdict.url, NO_ORIGIN);
  return (
    <>
      <a className="ap-link ap-source-link" href={verdict.url} target="_blank" rel="noopener noreferrer">
        <bdi>{clip(title || url)}</bdi>
      </a>{" "}
      {title && origin !== NO_ORIGIN && <bdi className="ap-meta ap-source-site">{host.replace(/^www\./, "")}</bdi>}
    </>
  );
}
