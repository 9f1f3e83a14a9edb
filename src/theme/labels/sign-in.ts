/** Wherever there is a `{host}`, it is the sign-in page's host name, such as id.example.com. */
export const signInLabels = {
  /** The card's main button. */
  signIn: "Sign in",
  /** Heads the card, above the connection's name. */
  signInNeeded: "Needs you to sign in",
  signInUsername: "User name",
  signInPassword: "Password",
  signInApiKey: "API key",
  signInShowSecret: "Show what you typed",
  signInHideSecret: "Hide what you typed",
  /** Under the password or key. */
  signInPrivacy: "Never shown to the agent or saved in the chat.",
  /** Takes the place of `signIn` while the secret is checked. */
  signInChecking: "Signing in…",
  /** For an error that has no message of its own. */
  signInFailed: "You could not be signed in.",
  signInPopupHint: "A window will open at {host}.",
  signInPopupBlocked: "The browser blocked the window. Use this link, or retry.",
  signInOpenPage: "Open {host}",
  signInWaiting: "Waiting for you to finish signing in…",
  /** Shown where the page cannot tell when the reader has finished. */
  signInConfirmHint: "Finish in the other window, then come back here.",
  signInConfirm: "I have signed in",
  signInCodeHint: "Enter this code on the sign-in page.",
  signInCodeExpired: "The code has expired.",
  signInLinkExpired: "The sign-in link has expired.",
  signInNewCode: "Get a new code",
  signInAddressRefused: "The sign-in page is at an address that is not allowed here.",
  signInUnavailable: "You cannot sign in to this connection from the chat. Sign in elsewhere, then come back here.",
  /** Tells the agent to go on without the connection. */
  signInReject: "Continue without",
  /** Brings back a card that was cancelled. */
  signInReopen: "Reopen",
  /** This and the next two begin a receipt, and are followed by the connection's name. */
  signInCancelled: "Sign-in cancelled",
  signInApproved: "Signed in",
  signInRejected: "Not signed in",
};
