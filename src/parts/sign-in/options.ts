import type { PartFields, SignInPart } from "../../core/parts.js";

export interface SignInOptions {
  /** Takes the reader's secret. Resolve once they are signed in, or throw an error to show. */
  onSignIn?: (attempt: { request: PartFields<SignInPart> }) => void | Promise<void>;
}
