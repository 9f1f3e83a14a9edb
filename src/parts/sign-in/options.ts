import type { PartFields, SignInMethod, SignInPart } from "../../core/parts.js";

/** How to sign in to one connection. Each field that is given takes the place of the backend's. */
export interface Connection {
  /** Default: the backend's, else `device-code` if there is a `code`, else `oauth` if there is a `url`. */
  readonly method?: SignInMethod;
  /** Heads the card. Default: the backend's, else the connection's name. */
  readonly title?: string;
  /** Plain text under the title, such as why the reader is asked. */
  readonly description?: string;
  /** For `oauth` and `device-code`: the page where the reader signs in. */
  readonly url?: string;
  /** For `device-code`: what the reader enters there. */
  readonly code?: string;
  /** When `url` and `code` stop working, in epoch milliseconds. The reader can then ask for new ones. */
  readonly expiresAt?: number;
  /** For `api-key`: the name of the one field. Default "API key". */
  readonly keyLabel?: string;
  /** For `oauth` and `device-code`: the reader says when they have signed in, and `onSignIn` is not called. Default false. */
  readonly manual?: boolean;
}

/** One try at signing in. */
export type SignInAttempt = {
  /** What the backend asked for, with what `connections` said. */
  readonly request: PartFields<SignInPart>;
  /** Aborts when the reader cancels or the card goes away. */
  readonly signal: AbortSignal;
} & (
  | {
      /** The reader has submitted a user name and password. */
      readonly method: "password";
      /** The user name is trimmed, and the password is as typed. */
      readonly credentials: { readonly username: string; readonly password: string };
    }
  | {
      /** The reader has submitted a key. */
      readonly method: "api-key";
      /** The key is trimmed. */
      readonly credentials: { readonly key: string };
    }
  | {
      /** The reader is signing in on another page. */
      readonly method: "oauth" | "device-code";
      /** None: they are entered on that page. */
      readonly credentials?: undefined;
    }
);

export interface SignInOptions {
  /**
   * The only place that a secret goes. Resolve once the reader is signed in, or throw an error for them to read.
   * For `oauth` it is called at the click and for `device-code` when the code is shown, to wait for them to finish.
   * Default: no secret is asked for, and the reader says when they have signed in elsewhere.
   */
  onSignIn?: (attempt: SignInAttempt) => void | Promise<void>;
  /**
   * How to sign in to each connection, by its name. A function can also start a flow and give its address and code;
   * it is called again when the reader starts over. Default: as the backend says.
   */
  connections?:
    | Readonly<Record<string, Connection>>
    | ((lookup: {
        request: PartFields<SignInPart>;
        signal: AbortSignal;
      }) => Connection | undefined | Promise<Connection | undefined>);
}
