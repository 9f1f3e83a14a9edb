import type { FilePart } from "../../core/parts.js";
import type { Translate } from "../../theme/translate.js";
import { safeFileName } from "../../ui/file-name.js";

export type Family = "image" | "audio" | "video" | "sheet" | "archive" | "document";

export interface FileFormat {
  /** In lower case, with no parameters. Empty when unknown. */
  readonly mediaType: string;
  readonly family: Family;
  readonly label: string;
  /** Safe to save under, and with an extension where the format has one. */
  readonly name: string;
}

const OFFICE = "application/vnd.openxmlformats-officedocument";

/** Media type, extensions, and the label where it is not the first extension in capitals. */
const FORMATS: readonly (readonly [string, string, string?])[] = [
  ["text/csv", "csv"],
  ["text/tab-separated-values", "tsv"],
  ["text/plain", "txt log"],
  ["text/markdown", "md", "Markdown"],
  ["text/html", "html htm"],
  ["text/calendar", "ics", "iCalendar"],
  ["text/x-python", "py", "Python"],
  ["application/pdf", "pdf"],
  ["application/json", "json"],
  ["application/x-ndjson", "jsonl ndjson", "JSON Lines"],
  ["application/xml", "xml"],
  ["application/yaml", "yaml yml"],
  ["application/sql", "sql"],
  ["application/zip", "zip"],
  ["application/gzip", "gz", "Gzip"],
  ["application/vnd.apache.parquet", "parquet", "Parquet"],
  ["application/vnd.ms-excel", "xls", "Excel"],
  ["application/msword", "doc", "Word"],
  ["application/vnd.ms-powerpoint", "ppt", "PowerPoint"],
  [`${OFFICE}.spreadsheetml.sheet`, "xlsx", "Excel"],
  [`${OFFICE}.wordprocessingml.document`, "docx", "Word"],
  [`${OFFICE}.presentationml.presentation`, "pptx", "PowerPoint"],
  ["application/vnd.oasis.opendocument.spreadsheet", "ods"],
  ["application/vnd.oasis.opendocument.text", "odt"],
  ["image/png", "png"],
  ["image/jpeg", "jpg jpeg", "JPEG"],
  ["image/gif", "gif"],
  ["image/webp", "webp", "WebP"],
  ["image/avif", "avif"],
  ["image/svg+xml", "svg"],
  ["audio/mpeg", "mp3"],
  ["audio/mp4", "m4a"],
  ["audio/wav", "wav"],
  ["audio/ogg", "ogg"],
  ["audio/flac", "flac"],
  ["video/mp4", "mp4"],
  ["video/webm", "webm", "WebM"],
  ["video/quicktime", "mov"],
];

function familyOf(mediaType: string): Family {
  const media = /^(image|audio|video)\//.exec(mediaType)?.[1] as Family | undefined;
  if (media) return media;
  if (/csv|separated|excel|spreadsheet|parquet/.test(mediaType)) return "sheet";
  return /zip|tar$/.test(mediaType) ? "archive" : "document";
}

function nameInUrl(url: string): string {
  if (/^(data|blob):/i.test(url)) return "";
  const path = url.split(/[?#]/, 1)[0]?.replace(/^(\w+:)?\/\/[^/]*/, "") ?? "";
  const name = path.slice(path.lastIndexOf("/") + 1);
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** The media type decides. Where it is absent or says only "bytes", the name's extension does. */
export function fileFormat(file: Omit<FilePart, "id" | "kind">, t: Translate): FileFormat {
  const given = String(file.name || nameInUrl(String(file.url ?? "")));
  const extension = /\.([a-z][a-z\d]{0,9}|7z)$/i.exec(given)?.[1]?.toLowerCase();
  const declared = file.mediaType || /^data:([^;,]*)/i.exec(file.base64 || file.url || "")?.[1] || "";
  const stated = (String(declared).split(";")[0] ?? "")
    .trim()
    .toLowerCase()
    .replace(/^\w+\/octet-stream$/, "");
  const byExtension = (wanted: string | undefined): (typeof FORMATS)[number] | undefined =>
    FORMATS.find(([, extensions]) => extensions.split(" ").includes(wanted ?? ""));
  // `image/jpg`, `audio/x-wav` and `text/xml` are not the registered names, but their last word tells.
  const known = stated
    ? (FORMATS.find(([type]) => type === stated) ?? byExtension(stated.split(/[/+-]/).at(-1)))
    : byExtension(extension ?? (typeof file.text === "string" ? "txt" : undefined));
  const mediaType = stated.startsWith("audio/") ? stated : (known?.[0] ?? stated);
  const usual = known?.[1].split(" ")[0];
  const short = usual ?? extension ?? /\/(?:x-)?(\w{1,8})$/.exec(stated)?.[1];
  return {
    mediaType,
    family: familyOf(mediaType),
    label: usual === "txt" ? t("filePlainText") : (known?.[2] ?? short?.toUpperCase() ?? t("fileName")),
    name: safeFileName(given, t("fileName"), extension ? undefined : usual),
  };
}
