import { anonymise } from "../../analysis/anonymise/anonymise.ts";
import { whatIf } from "../../analysis/what-if/what-if.ts";
import { readPlan } from "../../engines/read/read-plan.ts";
import { serve } from "./serve.ts";

const api = { anonymise, whatIf: async (text: string) => whatIf(await readPlan(text)) };

export type CopiesApi = typeof api;

serve(api);
