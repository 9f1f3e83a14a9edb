import type { ReactNode } from "react";
import type { PartFields, SignInPart } from "../../core/parts.js";
import type { Address } from "./address.js";
import type { SignInOptions } from "./options.js";

/** What each way of signing in is given. */
export interface MethodProps extends Pick<SignInOptions, "onSignIn"> {
  request: PartFields<SignInPart>;
  /** Cancel, and going on without. */
  exits: ReactNode;
  onSignedIn(): void;
  onStartOver(): void;
}

/** For signing in on another page. With no `onSignIn` to do the waiting, the reader says when they have finished. */
export interface ElsewhereProps extends MethodProps {
  address: Address | undefined;
}
