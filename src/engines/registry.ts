import { formatList } from "../base/format.ts";
import { InputError } from "../base/input-error.ts";
import { sameName } from "../base/names.ts";
import { DEFAULTS } from "../scenario/types.ts";
import { spark } from "./spark/engine.ts";
import { textbook } from "./textbook/engine.ts";
import type { Engine } from "./types.ts";

export const ENGINES: Engine[] = [textbook, spark];

export function engineOf(id: string = DEFAULTS.engine): Engine {
  const engine = ENGINES.find((each) => sameName(each.id, id));
  if (engine) return engine;
  throw new InputError(
    `There is no engine "${id}". Choose ${formatList(
      ENGINES.map((each) => each.id),
      "or",
    )}.`,
    "scenario",
  );
}
