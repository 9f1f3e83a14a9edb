import { memo, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { CopyButton } from "../../ui/copy-button.js";
import { lazyChunk } from "../../ui/lazy.js";
import { useUi } from "../../ui/scope.js";
import { useStableCallback } from "../../ui/stable.js";
import { KeepSelection } from "./keep-selection.js";
import { type Highlight, type Listing, list, type Passage } from "./passages.js";

interface CodeProps {
  text: string;
  /** Shown above the code, and picks its colours. With none, or one that is not known, the code is plain. */
  language?: string;
}

const useHighlight = lazyChunk(async () => (await import("./highlight.js")).highlight);

/** Drawn only where a language is named, so that other code fetches nothing. */
function LoadHighlight({ onLoad }: { onLoad(loaded: { highlight?: Highlight }): void }): null {
  const { value: highlight } = useHighlight();
  useLayoutEffect(() => {
    if (highlight) onLoad({ highlight });
  }, [highlight, onLoad]);
  return null;
}

const Lines = memo(function Lines({ passage }: { passage: Passage }): ReactNode {
  let offset = 0;
  return (
    <span className="ap-code-passage">
      {passage.tokens.map(({ text, tone }) => {
        const key = offset;
        offset += text.length;
        return tone ? (
          <span key={key} className={`ap-code-${tone}`}>
            {text}
          </span>
        ) : (
          text
        );
      })}
    </span>
  );
});

const Head = memo(function Head({ language, getText }: { language?: string; getText(): string }): ReactNode {
  const { t } = useUi();
  return (
    <div className="ap-code-head">
      <span className="ap-code-language">{language || t("codeName")}</span>
      <CopyButton label={t("codeCopy")} getText={getText} />
    </div>
  );
});

/** A block of code, with a copy button. */
export function Code({ text, language }: CodeProps): ReactNode {
  const { t, part } = useUi();
  const [{ highlight }, setLoaded] = useState<{ highlight?: Highlight }>({});
  const getText = useStableCallback(() => text);
  const body = useRef<HTMLPreElement>(null);
  const last = useRef<Listing>(undefined);
  const { passages } = useMemo(() => {
    last.current = list(text, language?.toLowerCase() ?? "", highlight, last.current);
    return last.current;
  }, [text, language, highlight]);

  return (
    <div {...part("code", "ap-code")} dir="ltr">
      {language && <LoadHighlight onLoad={setLoaded} />}
      <Head language={language} getText={getText} />
      <KeepSelection within={body}>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: it scrolls, and is not a form */}
        <pre className="ap-code-body" ref={body} role="group" aria-label={t("codeName")} tabIndex={0} translate="no">
          <code className="ap-code-lines">
            {passages.map((passage, at) => (
              <Lines key={passages[at - 1]?.end ?? 0} passage={passage} />
            ))}
          </code>
        </pre>
      </KeepSelection>
    </div>
  );
}
