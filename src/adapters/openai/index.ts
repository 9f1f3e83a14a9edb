export type { HttpOptions } from "../../wire/request.js";
