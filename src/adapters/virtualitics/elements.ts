import type { PartInput } from "../../core/events.js";
import { compact, isObject, type Json, type JsonObject } from "../../core/json.js";
import { tryParseJson } from "../../core/parse-json.js";
import { asObject, asText } from "../fields.js";

/** pandas and Plotly both give JSON as text. */
function parsed(value: Json | undefined): Json | undefined {
  return typeof value === "string" ? (tryParseJson(value) ?? value) : (value ?? undefined);
}

function readTable(element: JsonObject): { columns?: Json; rows?: Json } {
  const content = parsed(element.content);
  const table: JsonObject = { ...element, ...(Array.isArray(content) ? { rows: content } : asObject(content)) };
  const { columns, rows, data } = table;
  const given = rows ?? data;
  const fields = Array.isArray(columns) ? columns.map((column) => asText(asObject(column).field)) : [];
  if (!Array.isArray(columns) || !Array.isArray(given) || fields.includes(undefined)) return { columns, rows: given };
  // A grid's column has a key and a heading, where ours has one name.
  const cell = (row: JsonObject, field = ""): Json => (Object.hasOwn(row, field) ? (row[field] ?? null) : null);
  return {
    columns: columns.map((column, index) => asText(asObject(column).headerName) ?? fields[index] ?? ""),
    rows: given.map((row) => (isObject(row) ? fields.map((field) => cell(row, field)) : row)),
  };
}

/** A `Table` or `PlotlyPlot` as a part, or nothing for any other element. */
export function readElement(element: JsonObject): PartInput | undefined {
  const heading = {
    title: element.show_title === false ? undefined : asText(element.title) || undefined,
    description: element.show_description === false ? undefined : asText(element.description) || undefined,
  };
  const type = asText(element.type) ?? "";
  const figure = parsed(element.fig);
  if (/^plot/i.test(type) || figure) return figure ? compact({ kind: "chart", ...heading, figure }) : undefined;
  const table = readTable(element);
  return table.rows && /^(table)?$/i.test(type) ? compact({ kind: "table", ...heading, ...table }) : undefined;
}
