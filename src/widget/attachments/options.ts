export interface AttachmentOptions {
  /** Limits on what the reader may attach, or `false` for nothing. Default: whatever the transport takes. */
  attachments?: false | { readonly accept?: readonly string[]; readonly maxSize?: number; readonly maxCount?: number };
}
