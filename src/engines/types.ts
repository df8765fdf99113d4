import type { Profile } from "../planner/profile.ts";
import type { Dialect } from "../sql/syntax.ts";

export interface Setting {
  /** The engine's own name for it. */
  name: string;
  default: string;
  /** The allowed values, if they are few. */
  choices?: string[];
  description: string;
}

export interface Engine {
  id: string;
  name: string;
  /** How far its rules have been checked. */
  checked: "model" | "recorded plans" | "documentation";
  /** One or two sentences on how it decides. */
  summary: string;
  dialect: Dialect;
  /** The hint names it knows, for completion. */
  hints: string[];
  settings: Setting[];
  /** What to run on the engine to learn about these tables. Its output can be pasted back as statistics. */
  catalogQuery?(tables: string[]): string;
  /** `setting` returns the value in force for one of `settings`. */
  profile(setting: (name: string) => string): Profile;
}
