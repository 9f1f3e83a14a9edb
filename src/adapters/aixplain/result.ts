import type { PartInput } from "../../core/events.js";
import { compact, type JsonObject } from "../../core/json.js";
import type { Usage } from "../../core/parts.js";
import { asNumber, asObject, asObjects, asText } from "../fields.js";
import { camelKeys } from "./spelling.js";
import { milliseconds, type Step, said } from "./steps.js";

const DIAGNOSES = new Map(
  Object.entries({
    MAX_TOKENS_REACHED: "The answer reached its token limit and may be cut short.",
    MAX_ITERATIONS_REACHED: "The agent reached its limit of steps and may not have finished.",
    OUTPUT_TRUNCATED: "The answer was cut short.",
    EMPTY_OUTPUT: "The agent gave no answer.",
    INVALID_JSON: "The answer is not valid JSON.",
    WRONG_LANGUAGE: "The answer may be in the wrong language.",
    MODEL_TIMEOUT: "The model took too long to reply.",
    RATE_LIMITED: "The agent met a rate limit.",
    TOOL_FAILED: "A tool failed.",
    TOOL_TIMEOUT: "A tool took too long to reply.",
    TOOL_AUTH_FAILED: "A tool could not sign in.",
    TOOL_BAD_RESPONSE: "A tool's reply could not be read.",
    INSPECTOR_ABORT: "An inspector stopped this run.",
    POLICY_BLOCKED: "A policy blocked this run.",
    INVALID_AGENT_CONFIGURATION: "The agent is not set up correctly.",
    MISSING_TOOL_CONFIGURATION: "A tool is not set up.",
  }),
);

/** Why a run failed or a request was refused, in the order of preference of aiXplain's own client. */
export function failureText(...bodies: JsonObject[]): string | undefined {
  const fields = ["supplierError", "supplier_error", "error_message", "errorMessage", "error", "message"];
  return bodies.flatMap((body) => fields.flatMap((field) => said(body[field]) ?? []))[0];
}

export function blockedNotice(data: JsonObject): PartInput | undefined {
  const {
    status = data.governanceStatus,
    source = data.governanceSource,
    reason = data.governanceReason,
  } = asObject(data.governance);
  const code = said(status);
  if (!code || code.toUpperCase() === "ALLOWED") return undefined;
  const by = said(source) ? ` by ${said(source)}` : "";
  const what = /BLOCK/i.test(code) ? `This run was blocked${by}` : `This run was marked ${code}${by}`;
  const text = said(reason) ? `${what}: ${said(reason)}` : `${what}.`;
  return { id: "governance", kind: "notice", level: "warning", code, text };
}

export function diagnosticNotices(data: JsonObject): PartInput[] {
  const codes = [data, camelKeys(data.executionStats)].flatMap(({ diagnosticErrorCodes: list }) =>
    Array.isArray(list) ? list.flatMap((code) => said(code) ?? []) : [],
  );
  return [...new Set(codes)].map((code) => {
    const text = DIAGNOSES.get(code) ?? `The agent reported ${code}.`;
    return { id: `diagnosis:${code}`, kind: "notice", level: "warning", code, text };
  });
}

export function artifactFiles(data: JsonObject): PartInput[] {
  return asObjects(data.artifacts).map((artifact, position) => {
    const { mimeType, url, content, urlExpiresAt, byteSize, ...rest } = camelKeys(artifact);
    return compact({
      id: `artifact:${position}`,
      kind: "file",
      name: said(rest.name)?.split("/").at(-1) ?? said(rest.title),
      mediaType: said(mimeType),
      url: said(url),
      text: said(url) ? undefined : asText(content),
      size: asNumber(byteSize),
      expiresAt: said(urlExpiresAt),
      native: { ...rest, category: rest.category ?? "other" },
    });
  });
}

/** The totals at the top of a result are often 0, so each falls back on the statistics and then on the steps. */
export function readUsage(
  body: JsonObject,
  data: JsonObject,
  steps: readonly Step[],
  budget: JsonObject,
): Usage | undefined {
  const stats = camelKeys(data.executionStats);
  const parts = steps.flatMap(({ part }) => (part.parentId ? [] : part));
  const sum = (field: "cost" | "calls" | "inputTokens" | "outputTokens"): number | undefined =>
    parts.reduce((total, { usage }) => total + (usage?.[field] ?? 0), 0) || undefined;
  const first = parts.reduce((at, { startedAt = at }) => Math.min(at, startedAt), Infinity);
  const last = parts.reduce((at, { endedAt = at }) => Math.max(at, endedAt), -Infinity);
  const used = compact({
    cost: asNumber(body.usedCredits) || asNumber(data.usedCredits) || asNumber(stats.credits) || sum("cost"),
    durationMs:
      milliseconds(body.runTime || data.runTime || stats.runtime) ?? (last > first ? last - first : undefined),
    calls: asNumber(stats.apiCalls) || sum("calls"),
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
  });
  if (Object.keys(used).length === 0) return undefined;
  const allowed = compact({ cost: asNumber(budget.maxCost), durationMs: milliseconds(budget.maxDurationSeconds) });
  return { ...used, currency: "credits", ...(Object.keys(allowed).length > 0 && { budget: allowed }) };
}
