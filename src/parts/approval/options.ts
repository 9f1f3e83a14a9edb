export interface ApprovalOptions {
  /**
   * How forms are checked. "auto" (default) uses ajv, and the interpreter where the page forbids eval.
   * "interpreter" never tries eval, so a Content-Security-Policy reports nothing.
   */
  validator?: "auto" | "interpreter";
}
