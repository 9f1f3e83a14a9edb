import { type ReactNode, useEffect, useState } from "react";
import { Button } from "../../ui/button.js";
import { useUi } from "../../ui/scope.js";
import { NO_ORIGIN } from "../../ui/url.js";
import { useViewState } from "../../ui/view-state.js";

type Medium = "image" | "audio" | "video";

interface PreviewProps {
  medium: Medium;
  mediaType: string;
  label: string;
  /** The bytes, or the URL as the agent gave it. */
  from: Blob | string;
}

function Player({ medium, src, label }: { medium: Medium; src: string; label: string }): ReactNode {
  const { t } = useUi();
  const [failed, setFailed] = useState<string>();
  if (failed === src) return <p className="ap-meta ap-file-no-preview">{t("filePreviewFailed")}</p>;
  const shared = { src, className: `ap-file-${medium}`, onError: () => setFailed(src) };
  if (medium === "image") return <img {...shared} alt={label} referrerPolicy="no-referrer" decoding="async" />;
  const Media = medium;
  return <Media {...shared} aria-label={label} controls preload="metadata" />;
}

function useLocalUrl(blob: Blob, mediaType: string): string | undefined {
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (mediaType === "image/svg+xml") {
      // Opened in a tab of its own, an SVG runs its script. A data: URL has no origin for that to act in.
      const reader = new FileReader();
      reader.onload = () => setUrl(String(reader.result));
      reader.readAsDataURL(blob.slice(0, blob.size, mediaType));
      return () => reader.abort();
    }
    const passive = /^(image|audio|video)\/[\w.-]+$/.test(mediaType);
    const made = URL.createObjectURL(passive ? blob.slice(0, blob.size, mediaType) : blob);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [blob, mediaType]);
  return url;
}

function LocalPreview({ from, mediaType, ...player }: PreviewProps & { from: Blob }): ReactNode {
  const src = useLocalUrl(from, mediaType);
  return src && <Player {...player} src={src} />;
}

function RemotePreview({ from, medium, label }: PreviewProps & { from: string }): ReactNode {
  const { t, judgeUrl } = useUi();
  // The click is for one URL: another, sent later for the same part, needs its own.
  const [agreed, setAgreed] = useViewState<string | undefined>("preview", undefined);
  const verdict = judgeUrl(from, medium === "image" ? "image" : "media");
  if (verdict.access === "refused") return <p className="ap-meta ap-file-no-preview">{t("filePreviewFailed")}</p>;
  if (verdict.access === "allowed" || agreed === from)
    return <Player medium={medium} label={label} src={verdict.url} />;
  return (
    <Button variant="outline" className="ap-file-ask" onClick={() => setAgreed(from)}>
      {t("filePreviewLoad", { host: new URL(verdict.url, NO_ORIGIN).host })}
    </Button>
  );
}

/** An image or a player. Another origin is asked for nothing until the host allows it or the reader clicks. */
export function Preview({ from, ...props }: PreviewProps): ReactNode {
  return typeof from === "string" ? <RemotePreview {...props} from={from} /> : <LocalPreview {...props} from={from} />;
}
