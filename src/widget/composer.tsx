import { ArrowUp, Square } from "lucide-react";
import { type KeyboardEvent, type ReactNode, type RefObject, useState } from "react";
import { useChatState, useChatStore } from "../react/hooks.js";
import { Button } from "../ui/button.js";
import { useUi } from "../ui/scope.js";
import type { AttachmentOptions } from "./attachments/options.js";
import { sendsOnEnter } from "./enter.js";

interface ComposerProps extends AttachmentOptions {
  field: RefObject<HTMLTextAreaElement | null>;
}

export function Composer({ field }: ComposerProps): ReactNode {
  const { t, part } = useUi();
  const store = useChatStore();
  const text = useChatState((state) => state.composerText);
  const running = useChatState((state) => state.running);
  // The store tells of a change a frame later, which is too late for a field that is being typed in.
  const [, redraw] = useState({});
  const setText = (next: string): void => {
    store.setComposer({ text: next });
    redraw({});
  };

  const send = (): void => {
    if (store.getState().running || !text.trim()) return;
    void store.send({ text: text.trim() });
    setText("");
    field.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!sendsOnEnter(event)) return;
    event.preventDefault();
    send();
  };

  return (
    <div {...part("composer", "ap-composer", running ? "running" : undefined)}>
      <div className="ap-composer-sizer" data-text={text}>
        <textarea
          ref={field}
          className="ap-composer-field"
          rows={1}
          dir={text ? "auto" : undefined}
          enterKeyHint="send"
          aria-label={t("composer")}
          placeholder={t("placeholder")}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      {running ? (
        // The second click of a double click on Send is not a wish to stop.
        <Button
          variant="outline"
          icon={Square}
          label={t("stop")}
          className="ap-stop"
          onClick={({ detail }) => detail > 1 || store.stop()}
        />
      ) : (
        <Button variant="filled" icon={ArrowUp} label={t("send")} aria-disabled={!text.trim()} onClick={send} />
      )}
    </div>
  );
}
