/** What the reader may attach. The backend must make its own checks. */
export interface AttachmentLimits {
  /** Media types and extensions, such as `["image/*", "application/pdf", ".csv"]`. Default: any. */
  readonly accept?: readonly string[];
  /** Bytes in one file. Default: no limit with the transport's `upload`, else 20 MB; inline, never over 50 MB. */
  readonly maxSize?: number;
  /** Files in one message. Default 10. */
  readonly maxCount?: number;
}

export interface AttachmentOptions {
  /** Limits on what the reader may attach, or `false` for nothing. Default: whatever the transport takes. */
  attachments?: false | AttachmentLimits;
}
