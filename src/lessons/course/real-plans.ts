import type { Lesson } from "../types.ts";

export const realPlans: Lesson = [];
