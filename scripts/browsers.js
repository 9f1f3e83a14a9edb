/** The first browsers with `light-dark()` and relative colours. */
export const cssTarget = ["chrome123", "firefox128", "safari18"];
