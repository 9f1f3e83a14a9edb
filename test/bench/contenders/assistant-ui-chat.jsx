import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
  useLocalRuntime,
} from "@assistant-ui/react";
import { MarkdownTextPrimitive, memoizeMarkdownComponents } from "@assistant-ui/react-markdown";
import { memo } from "react";
import { createRoot } from "react-dom/client";
import remarkGfm from "remark-gfm";
import { queue } from "../page/queue.js";

const PLUGINS = [remarkGfm];
const MEMOISED = memoizeMarkdownComponents({});
const Text = memo(() => <MarkdownTextPrimitive remarkPlugins={PLUGINS} components={MEMOISED} smooth={false} />);
const ANSWER_PARTS = { Text };

/** Messages with no avatar, buttons or branch picker. */
export const COMPONENTS = {
  UserMessage: () => (
    <MessagePrimitive.Root>
      <MessagePrimitive.Parts />
    </MessagePrimitive.Root>
  ),
  AssistantMessage: () => (
    <MessagePrimitive.Root>
      <MessagePrimitive.Parts components={ANSWER_PARTS} />
    </MessagePrimitive.Root>
  ),
};

/** assistant-ui's runtime and composer around a list of messages. */
export const assistantUi = (Messages) => ({
  prepare: (messages) => messages.map(({ role, text }, at) => ({ id: `m${at}`, role, content: text })),
  mount(host, initialMessages) {
    const pieces = queue();
    const model = {
      async *run() {
        let text = "";
        for await (const piece of pieces) {
          if (piece === null) return;
          text += piece;
          yield { content: [{ type: "text", text }] };
        }
      },
    };
    let runtime;
    const Chat = () => {
      runtime = useLocalRuntime(model, { initialMessages });
      return (
        <AssistantRuntimeProvider runtime={runtime}>
          <ThreadPrimitive.Root className="chat">
            <Messages />
            <ComposerPrimitive.Root>
              <ComposerPrimitive.Input />
              <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
            </ComposerPrimitive.Root>
          </ThreadPrimitive.Root>
        </AssistantRuntimeProvider>
      );
    };
    const root = createRoot(host);
    root.render(<Chat />);
    return {
      ask: () => runtime.thread.append("Go on"),
      append: pieces.push,
      finish: () => pieces.push(null),
      unmount: () => root.unmount(),
    };
  },
});
