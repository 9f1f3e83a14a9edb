import { type ReactNode, useMemo, useState } from "react";
import { isObject, type Json } from "../../core/json.js";
import { lazyChunk, Pending } from "../../ui/lazy.js";
import { useUi } from "../../ui/scope.js";
import { useStableCallback } from "../../ui/stable.js";
import type { Answering } from "../request/use-answer.js";
import { Decision } from "./decision.js";
import type { ApprovalOptions } from "./options.js";
import { same } from "./same.js";
import { useCompiler } from "./use-compiler.js";
import type { JsonProp } from "./use-json.js";

const useFormChunk = lazyChunk(() => import("./form-chunk.js"));

interface FormBodyProps extends ApprovalOptions {
  schema: JsonProp;
  proposed: Json | undefined;
  /** As last given to `onEdit`. */
  edits: Json | undefined;
  readOnly: boolean;
  question: boolean;
  takesReason: boolean;
  /** What the card says above the form, so that the form does not say it again. */
  description: string | undefined;
  answering: Answering;
  onEdit(edits: Json): void;
}

export function FormBody({
  schema,
  proposed,
  edits,
  readOnly,
  question,
  answering,
  ...props
}: FormBodyProps): ReactNode {
  const { t } = useUi();
  const { value: chunk, ...pending } = useFormChunk();
  const compiler = useCompiler(props.validator !== "interpreter" && schema.value !== undefined && !readOnly);
  const [typed, setTyped] = useState<{ draft: Json }>();
  const draft = readOnly ? undefined : (typed ?? (isObject(edits) ? edits : {})).draft;
  const onChange = useStableCallback((next: Json): void => {
    if (answering.sending) return;
    setTyped({ draft: next });
    props.onEdit({ draft: next });
  });
  const rules = useMemo(
    () => (schema.unreadable ? { setback: "broken" as const } : chunk?.readRules(schema.value, compiler)),
    [chunk, schema, compiler],
  );
  const form = useMemo(
    () => rules && chunk?.planForm({ rules, proposed, draft, readOnly, t, onChange }),
    [chunk, rules, proposed, draft, readOnly, t, onChange],
  );

  const approve = (): void => {
    const values = same(form?.values, proposed) ? proposed : form?.values;
    answering.send({ decision: "approve", values: values === undefined ? {} : values });
  };
  return (
    <>
      {chunk && form ? (
        <div className="ap-approval-form">
          <chunk.Fields root={props.description ? { ...form.root, help: undefined } : form.root} marks={!question} />
        </div>
      ) : (
        <Pending {...pending} size="card" />
      )}
      {form?.setback && !readOnly && (
        <p className="ap-meta">{t(form.setback === "broken" ? "formSchemaBroken" : "formTooLarge")}</p>
      )}
      {readOnly && <p className="ap-meta">{t("formReadOnly")}</p>}
      <Decision
        answering={answering}
        question={question}
        takesReason={props.takesReason}
        problems={form?.problems ?? 0}
        onApprove={form?.problems === 0 ? approve : undefined}
      />
    </>
  );
}
