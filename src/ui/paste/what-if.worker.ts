import { whatIf } from "../../analysis/what-if/what-if.ts";
import { readPlan } from "../../engines/read/read-plan.ts";
import { serve } from "../worker/serve.ts";

const api = { whatIf: async (text: string) => whatIf(await readPlan(text)) };

export type WhatIfApi = typeof api;

serve(api);
