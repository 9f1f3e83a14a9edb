import { aixplain } from "../../../src/adapters/aixplain/index.js";
import { chat } from "../../support/events.js";
import { serveFetch } from "../../support/server.js";

export const KEY = "team-key";
export const running = (data, more) => ({ status: "IN_PROGRESS", completed: false, data, ...more });
export const success = (data, more) => ({ status: "SUCCESS", completed: true, data, ...more });

const refuse = (supplierError, status = 400) => Response.json({ error: "AX-VAL", supplierError }, { status });

function configFault({ executionParams = {}, runResponseGeneration }) {
  const { outputFormat, expectedOutput, budget, maxIterations } = executionParams;
  if (outputFormat === "json" && !(typeof expectedOutput === "string" && runResponseGeneration)) return "AX-VAL-1000";
  if (maxIterations || (budget && Object.keys(budget).length === 0)) return "Bad budget";
}

function runFault(body) {
  const valid = ({ role, content, attachments }) => /^(user|assistant)$/.test(role) && (content?.trim() || attachments);
  if (body.id !== "a1" || !body.query?.input || "variables" in body) return "Bad query";
  if (!(body.history ?? []).every(valid)) return "Bad history";
  if (!(body.attachments ?? []).every(({ url }) => /^(https?|s3):/.test(url))) return "Bad attachment";
  return configFault(body);
}

/**
 * A platform whose runs each give `polls` in turn, the last for ever. A poll is a body, or a function that gives a
 * `Response`. `state` holds its sessions and what it was sent, and `state.reply` takes the place of its reply to a run.
 */
export function platform(polls, state = {}) {
  Object.assign(state, { calls: [], runs: [], sessions: {}, ...state });
  const positions = new Map();
  const start = (body) => {
    const requestId = `run-${state.runs.push(body)}`;
    positions.set(requestId, 0);
    return requestId;
  };

  function poll(id) {
    if (!positions.has(id)) return refuse("No such run", 404);
    const next = polls[Math.min(positions.get(id), polls.length - 1)];
    positions.set(id, positions.get(id) + 1);
    return typeof next === "function" ? next() : Response.json(next);
  }

  function sessions(method, body, [id, list, messageId]) {
    if (body && !list && (body.agentId !== "a1" || configFault(body.executionConfig ?? {})))
      return refuse("Bad session");
    if (!id) {
      const created = { ...body, id: `s${Object.keys(state.sessions).length + 1}`, messages: [] };
      state.sessions[created.id] = created;
      return Response.json(created);
    }
    const session = state.sessions[id];
    if (!session) return refuse("No such session", 404);
    if (!list) return Response.json(Object.assign(session, method === "PUT" && body));
    if (method === "GET") return Response.json(session.messages);
    if (messageId) {
      const message = session.messages.find((each) => each.id === messageId && each.role === "assistant");
      const valid = message && ["LIKE", "DISLIKE", null].includes(body.reaction);
      return valid ? Response.json(Object.assign(message, body)) : refuse("Bad reaction");
    }
    const { role, content, attachments, tools, ...other } = body;
    if (role !== "user" || typeof content !== "string" || Object.keys(other).length > 0) return refuse("Bad message");
    const sequence = session.messages.length;
    const asked = { ...body, id: `m${sequence}`, sequence, sessionId: id, requestId: start(body) };
    session.messages.push(asked, {
      id: `m${sequence + 1}`,
      sequence: sequence + 1,
      role: "assistant",
      content: "Noted.",
    });
    return Response.json(asked);
  }

  return async (request) => {
    const { method, headers } = request;
    const path = new URL(request.url).pathname;
    state.calls.push(`${method} ${path}`);
    if (headers.get("x-api-key") !== KEY) return refuse("Bad key", 401);
    if (path === "/sdk/file/upload/temp-url") {
      const form = await request.formData();
      if (headers.get("authorization") !== `token ${KEY}` || !form.get("contentType")) return refuse("Bad upload");
      return Response.json({
        uploadUrl: state.bucket,
        downloadUrl: `https://files.example/${form.get("originalName")}`,
      });
    }
    const body = method === "GET" ? undefined : await request.json();
    if (path.startsWith("/v1/sessions")) return sessions(method, body, path.split("/").slice(3));
    if (method === "GET") return poll(/^\/sdk\/agents\/(.+)\/result$/.exec(path)?.[1]);
    if (path !== "/v2/agents/a1/run") return refuse("No such route", 404);
    if (runFault(body)) return refuse(runFault(body));
    const requestId = start(body);
    return (
      state.reply?.() ?? Response.json({ requestId, data: new URL(`/sdk/agents/${requestId}/result`, request.url) })
    );
  };
}

export function connect({ headers = () => ({}), ...options }) {
  return aixplain({ agentId: "a1", headers: () => ({ "x-api-key": KEY, ...headers() }), pollInterval: 0, ...options });
}

export async function open(polls, options = {}, state = {}, storeOptions = {}) {
  const url = await serveFetch(platform(polls, state));
  const transport = connect({ url, ...options });
  const session = chat(transport, storeOptions);
  const reload = (more) => {
    const messages = JSON.parse(JSON.stringify(session.store.getState().messages));
    return chat(connect({ url, ...options, ...more }), { messages });
  };
  return { ...session, state, url, transport, reload };
}

export async function ask(...given) {
  const session = await open(...given);
  await session.store.send({ text: "Plan a day in Porto" });
  return { ...session, message: session.last() };
}
