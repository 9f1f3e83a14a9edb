import type { TransportOptions } from "../../wire/send.js";
import type { ToolOptions } from "../tools.js";

/** The options of `agUi`. The fields of `body` go in the run's `forwardedProps`, since AG-UI servers drop any others. */
export interface AgUiOptions extends TransportOptions, ToolOptions {}
