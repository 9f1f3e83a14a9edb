/** How much of the working to show: one line, step titles, titles with thoughts, or inputs and outputs as well. */
export type Detail = "status" | "steps" | "thoughts" | "full";
