import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
  useExternalStoreRuntime,
} from "@assistant-ui/react";
import { MarkdownTextPrimitive, memoizeMarkdownComponents } from "@assistant-ui/react-markdown";
import { memo, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";
import remarkGfm from "remark-gfm";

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

const convertMessage = (message) => message;
const onNew = async () => {};

/** assistant-ui around a list of messages. In a long thread its external store is faster than its local runtime. */
export const assistantUi = (Messages) => ({
  prepare: (messages) => messages.map(({ role, text }, at) => ({ id: `m${at}`, role, content: text })),
  mount(host, stored) {
    let state = { messages: stored, isRunning: false };
    let changed;
    const set = (change) => {
      state = { ...state, ...change };
      changed();
    };
    const subscribe = (listener) => {
      changed = listener;
      return () => {};
    };
    const Chat = () => {
      const runtime = useExternalStoreRuntime({
        ...useSyncExternalStore(subscribe, () => state),
        convertMessage,
        onNew,
      });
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
      ask() {
        const question = { id: "question", role: "user", content: "Go on" };
        set({ messages: [...stored, question, { id: "answer", role: "assistant", content: "" }], isRunning: true });
      },
      append(text) {
        const answer = state.messages.at(-1);
        set({ messages: state.messages.with(-1, { ...answer, content: answer.content + text }) });
      },
      finish: () => set({ isRunning: false }),
      unmount: () => root.unmount(),
    };
  },
});
