import type { ReactNode } from "react";
import type { FilePart, PartFields } from "../../core/parts.js";
import { useUi } from "../../ui/scope.js";
import { warnOfStrayField } from "../values/stray-field.js";
import { FileEntry } from "./file-entry.js";
import { fileFormat } from "./formats.js";
import type { FileOptions } from "./options.js";
import { Preview } from "./preview.js";
import { useContent } from "./use-content.js";
import { useLinks } from "./use-links.js";

export interface FileCardProps extends FileOptions {
  /** The file, with its content in one of `base64`, `text` and `url`. */
  part: PartFields<FilePart>;
}

export function FileCardView({ part: file, onRefreshFile }: FileCardProps): ReactNode {
  const { t, part } = useUi();
  warnOfStrayField("file", file);
  const links = useLinks(onRefreshFile);
  const link = links.current(file);
  const content = useContent(file, link);
  const format = fileFormat(file, t);
  const { family, mediaType, name } = format;
  const from = content.state === "inline" ? content.blob : content.state === "linked" ? link.url : undefined;
  const state = from ? "ready" : content.state === "expired" ? "expired" : "failed";
  return (
    <div {...part("file", "ap-file", state)}>
      {from && (family === "image" || family === "audio" || family === "video") && (
        <div className="ap-file-preview">
          <Preview medium={family} mediaType={mediaType} label={name} from={from} />
        </div>
      )}
      <FileEntry {...{ file, format, content }} refresh={links.refresh} />
    </div>
  );
}
