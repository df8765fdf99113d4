import { expect, test } from "vitest";
import { EVERYDAY_SCRIPTS } from "./testing/everyday.ts";
import { outline } from "./testing/outline.ts";

test.each(EVERYDAY_SCRIPTS)("reads everyday $name statements", async ({ name, dialect, statements }) => {
  const trees = statements.map((sql) => `${sql}\n  ${outline(sql, dialect)}\n`);
  await expect(trees.join("\n")).toMatchFileSnapshot(`testing/everyday/${name}.txt`);
});
