import { useEffect, useState } from "react";
import type { PartFields, SignInPart } from "../../core/parts.js";
import { useStableCallback } from "../../ui/stable.js";
import { useViewState } from "../../ui/view-state.js";
import type { Failure } from "../request/failure.js";
import type { Connection, SignInOptions } from "./options.js";

interface Lookup {
  /** Absent until the host has answered. */
  readonly connection?: Connection;
  readonly failure?: Failure;
  /** Goes up each time that the reader starts over. */
  readonly round: number;
  startOver(): void;
}

/** Asks the host how to sign in, while `wanted`. */
export function useConnection(
  request: PartFields<SignInPart>,
  connections: SignInOptions["connections"],
  wanted: boolean,
): Lookup {
  // Kept, so that scrolling away does not change a code that the reader is entering elsewhere.
  const [found, setFound] = useViewState<Connection | undefined>("connection", undefined);
  const [failure, setFailure] = useState<Failure>();
  const [round, setRound] = useState(0);
  const ask = useStableCallback(
    typeof connections === "function" ? async (signal: AbortSignal) => connections({ request, signal }) : undefined,
  );
  const due = wanted && !found && !failure;
  useEffect(() => {
    if (!due || !ask) return;
    const controller = new AbortController();
    const { signal } = controller;
    // Put off, so that StrictMode's first mount starts no flow.
    const timer = setTimeout(() =>
      ask(signal).then(
        (connection) => signal.aborted || setFound(connection ?? {}),
        (error: unknown) => signal.aborted || setFailure({ error }),
      ),
    );
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [due, ask, setFound]);

  const listed = Object.entries(connections ?? {}).find(([name]) => name === request.connection)?.[1];
  return {
    connection: ask ? found : (listed ?? {}),
    failure,
    round,
    startOver() {
      setFound(undefined);
      setFailure(undefined);
      setRound(round + 1);
    },
  };
}
