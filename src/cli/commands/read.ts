import { readPlan } from "../../analysis/findings/pasted.ts";
import { printPlan, type Format } from "../print-plan.ts";
import { locating, readSource } from "../sources.ts";

export async function read(path: string, flags: { format: Format }): Promise<void> {
  const source = await readSource(path);
  printPlan(await locating({ plan: [source] }, () => readPlan(source.text)), flags.format);
}
