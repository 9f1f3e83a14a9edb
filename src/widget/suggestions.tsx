import type { ReactNode } from "react";
import { useChatStore } from "../react/hooks.js";
import { useUi } from "../ui/scope.js";

/** Prompts that send themselves at a click. */
export function Suggestions({ prompts }: { prompts: readonly string[] }): ReactNode {
  const { t, part } = useUi();
  const store = useChatStore();
  if (prompts.length === 0) return null;
  return (
    <ul className="ap-suggestions" aria-label={t("suggestions")}>
      {[...new Set(prompts)].map((text) => (
        <li key={text}>
          <button
            type="button"
            dir="auto"
            {...part("suggestion", "ap-suggestion")}
            onClick={() => store.getState().running || store.send({ text })}
          >
            {text}
          </button>
        </li>
      ))}
    </ul>
  );
}
