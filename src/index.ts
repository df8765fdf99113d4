export { explain } from "./analysis/explain.ts";
export { InputError } from "./base/input-error.ts";
export { readPlan } from "./engines/read/read-plan.ts";
export type * from "./plan/reasons.ts";
export { planText } from "./plan/text.ts";
export type * from "./plan/types.ts";
export { networkBytes } from "./plan/walk.ts";
export type * from "./scenario/types.ts";
