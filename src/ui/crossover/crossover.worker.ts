import { nodesCurve, sizeCurve, winnerMap } from "../../analysis/crossover/curves.ts";
import { costsAt } from "../../analysis/crossover/weigh.ts";
import { serve } from "../worker/serve.ts";

const api = { sizeCurve, nodesCurve, winnerMap, costsAt };
export type CrossoverApi = typeof api;
serve(api);
