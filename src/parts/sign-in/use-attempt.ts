import { useEffect, useMemo, useRef, useState } from "react";
import { useStableCallback } from "../../ui/stable.js";
import type { Failure } from "../request/failure.js";

interface Attempt {
  readonly waiting: boolean;
  /** What the last try threw. */
  readonly failure?: Failure;
  /** Does nothing while a try is under way. */
  start(task: (signal: AbortSignal) => void | Promise<void>): void;
}

/** Runs one try at a time. Unmounting aborts it, and whatever it comes to after that is ignored. */
export function useAttempt(onSuccess: () => void): Attempt {
  const [state, setState] = useState<Omit<Attempt, "start">>({ waiting: false });
  const current = useRef<AbortController>(undefined);
  const succeed = useStableCallback(onSuccess);
  useEffect(
    () => () => {
      current.current?.abort();
      current.current = undefined;
    },
    [],
  );
  const start = useStableCallback<Attempt["start"]>((task) => {
    if (current.current) return;
    current.current = new AbortController();
    const { signal } = current.current;
    setState({ waiting: true });
    // Called at once, so that a host that opens a window does so within the click.
    new Promise<void>((resolve) => resolve(task(signal))).then(
      () => signal.aborted || succeed(),
      (error: unknown) => {
        if (signal.aborted) return;
        current.current = undefined;
        setState({ waiting: false, failure: { error } });
      },
    );
  });
  return useMemo(() => ({ ...state, start }), [state, start]);
}
