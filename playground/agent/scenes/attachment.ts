import type { FilePart } from "agentpane/core";
import Papa from "papaparse";
import { count } from "../../data/wording.js";
import type { Work } from "../work.js";

const PREVIEW_ROWS = 1000;

/** A file's name is the reader's own text, so none of it may be read as Markdown. */
const literal = (text: string): string => text.replace(/[!-/:-@[-`{-~]/g, "\\$&");

const counted = (number: number, noun: string): string => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

/** Excel writes UTF-16 with a byte order mark, or Windows-1252, as well as UTF-8. Nothing if it is not text. */
function decode(bytes: Buffer): string | undefined {
  const text = new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
  if (text.includes("\0")) return undefined;
  return text.includes("\uFFFD") ? bytes.toString("latin1") : text;
}

async function read(work: Work, file: FilePart): Promise<void> {
  const { name = "the file", mediaType = "" } = file;
  const bytes = file.base64 ? Buffer.from(file.base64, "base64") : Buffer.from(file.text ?? "");
  await work.call({ title: `Reading ${name}`, input: { name, mediaType } }, 600, () => ({ bytes: bytes.length }));
  const text = /^(image|audio|video)\/|pdf$/.test(mediaType) ? undefined : decode(bytes);
  const subject = `**${literal(name)}**`;
  if (text === undefined)
    return work.say(`${subject} has ${counted(bytes.length, "byte")}. I can only read text and CSV.\n\n`);

  if (!/\.[ct]sv$/i.test(name) && mediaType !== "text/csv") {
    const [lines, words] = [/[^\r\n]+/g, /\S+/g].map((pattern) => text.match(pattern)?.length ?? 0);
    return work.say(`${subject} has ${counted(words ?? 0, "word")} on ${counted(lines ?? 0, "line")}.\n\n`);
  }
  const { data, errors } = Papa.parse<string[]>(text, { skipEmptyLines: "greedy" });
  const [columns = [], ...rows] = data;
  await work.say(`${subject} has ${counted(rows.length, "row")} and ${counted(columns.length, "column")}.\n\n`);
  const fault = errors.find(({ type }) => type === "Quotes");
  if (fault) work.turn.notice({ level: "warning", text: `${name}: ${fault.message}.` });
  work.turn.table({ title: name, columns, rows: rows.slice(0, PREVIEW_ROWS), totalRows: rows.length });
}

/** Says what is in each attached file, and shows a CSV as a table. */
export async function attachment(work: Work): Promise<void> {
  await work.status("Opening the attachment");
  work.turn.trace({ title: "Reading what you attached" });
  for (const file of work.turn.attachments) await read(work, file);
}
