import type { ReactNode } from "react";
import type { Answer, PartFields, SignInPart } from "../../core/parts.js";
import type { SignInOptions } from "./options.js";

export interface SignInProps extends SignInOptions {
  /** With an `answer`, the card is a receipt. */
  part: PartFields<SignInPart>;
  /** Called once: `approve` when the reader is signed in, or `reject` if they go on without. */
  onAnswer(answer: Answer): void | Promise<void>;
}

export function SignInView(_props: SignInProps): ReactNode {
  return null;
}
