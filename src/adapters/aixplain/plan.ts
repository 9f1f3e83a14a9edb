import { compact, type Json } from "../../core/json.js";
import type { StepPart, StepStatus } from "../../core/parts.js";
import { readPrinted } from "./printed.js";
import { camelKeys } from "./spelling.js";
import { type Step, said } from "./steps.js";

interface Task {
  readonly part: StepPart;
  /** Each way in which a step or another task may refer to this one. */
  readonly names: readonly string[];
  readonly dependencies: readonly Json[];
}

function readTasks(plan: readonly Json[]): Task[] {
  return plan.flatMap((entry) => {
    const read = readPrinted(entry);
    const task = camelKeys(read);
    const description = said(task.description) ?? said(task.step) ?? said(read);
    const title = said(task.name) ?? description;
    if (!title) return [];
    const agent = said(task.agent) ?? said(task.worker);
    const text = description === title ? undefined : description;
    return {
      part: compact({ id: `task:${title}`, kind: "step" as const, title, text, agent }),
      names: [title, said(task.stepId), description].filter((name) => name !== undefined),
      dependencies: Array.isArray(task.dependencies) ? task.dependencies : [],
    };
  });
}

/**
 * The steps with the plan among them: the host's tasks first, the planner's after its step, and each step under the
 * task that it serves. `succeeded` is whether the run has ended well.
 */
export function withPlan(steps: readonly Step[], given: readonly Json[], succeeded: boolean): StepPart[] {
  const parts = new Map<string, StepPart>();
  const tasks = new Map<string, Task>();
  const byName = new Map<string | undefined, string>();
  /** For each agent, its tasks that no step has begun. */
  const queues = new Map<string | undefined, string[]>();
  const children = new Map<string, StepPart[]>();
  const add = (plan: readonly Json[]): void => {
    for (const task of readTasks(plan)) {
      const { id, agent } = task.part;
      if (!tasks.has(id) && agent) queues.set(agent, [...(queues.get(agent) ?? []), id]);
      tasks.set(id, task);
      parts.set(id, task.part);
      for (const name of task.names) byName.set(name, id);
    }
  };

  add(given);
  let latest: string | undefined;
  for (const { part, task, plan } of steps) {
    if (part.parentId) {
      parts.set(part.id, part);
      continue;
    }
    // An older step names no task, but stands for one whole turn of the agent that was given it.
    const parentId = byName.get(task) ?? (task || part.agent ? undefined : queues.get(part.title)?.shift());
    parts.set(part.id, compact({ ...part, parentId }));
    if (parentId) children.set(parentId, [...(children.get(parentId) ?? []), part]);
    latest = parentId;
    add(plan ?? []);
  }

  const statusOf = (id: string): StepStatus => {
    const own = children.get(id);
    // Where no step names its task, a run that ended well is the only word on them.
    if (!own) return succeeded && children.size === 0 ? "done" : "pending";
    if (own.some(({ status }) => status === "running")) return "running";
    if (own.at(-1)?.status === "failed") return "failed";
    return id === latest ? "running" : "done";
  };
  for (const [id, { part, dependencies }] of tasks) {
    const dependsOn = dependencies.flatMap((name) => byName.get(said(name)) ?? []);
    parts.set(id, { ...part, status: statusOf(id), ...(dependsOn.length > 0 && { dependsOn }) });
  }
  return [...parts.values()];
}
