import { actionLabels } from "./labels/action.js";
import { approvalLabels } from "./labels/approval.js";
import { attachmentsLabels } from "./labels/attachments.js";
import { backendsLabels } from "./labels/backends.js";
import { chartLabels } from "./labels/chart.js";
import { chatLabels } from "./labels/chat.js";
import { commonLabels } from "./labels/common.js";
import { downloadsLabels } from "./labels/downloads.js";
import { exportLabels } from "./labels/export.js";
import { formLabels } from "./labels/form.js";
import { frameLabels } from "./labels/frame.js";
import { graphLabels } from "./labels/graph.js";
import { launcherLabels } from "./labels/launcher.js";
import { markdownLabels } from "./labels/markdown.js";
import { requestLabels } from "./labels/request.js";
import { signInLabels } from "./labels/sign-in.js";
import { sourcesLabels } from "./labels/sources.js";
import { tableLabels } from "./labels/table.js";
import { threadsLabels } from "./labels/threads.js";
import { traceLabels } from "./labels/trace.js";

/** Every label in English, as a start for a translation. */
export const defaultLabels = {
  ...commonLabels,
  ...chatLabels,
  ...backendsLabels,
  ...traceLabels,
  ...markdownLabels,
  ...frameLabels,
  ...tableLabels,
  ...chartLabels,
  ...graphLabels,
  ...sourcesLabels,
  ...downloadsLabels,
  ...requestLabels,
  ...approvalLabels,
  ...formLabels,
  ...actionLabels,
  ...signInLabels,
  ...threadsLabels,
  ...exportLabels,
  ...attachmentsLabels,
  ...launcherLabels,
};

/** A string with `{placeholders}` or, where it has a `{count}`, one for each plural form of the locale. */
export type Label = string | ({ readonly [Form in Intl.LDMLPluralRule]?: string } & { readonly other: string });

export type LabelName = keyof typeof defaultLabels;

/** Replacements for any of the strings that the widget shows or speaks. Plain JSON. */
export type Labels = { readonly [Name in LabelName]?: Label };
