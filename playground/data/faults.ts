/** The request header by which the page asks its backend to misbehave. */
export const FAULT_HEADER = "x-playground-fault";

export const FAULTS = {
  none: "None",
  cut: "Cut, then resumed",
  lost: "Cut for good",
  stall: "Goes silent",
  crash: "The agent throws",
  unauthorized: "401 Unauthorized",
  limited: "429 Too Many Requests",
  error: "500 Server Error",
  html: "A proxy's HTML error page",
} as const;

export type Fault = keyof typeof FAULTS;
