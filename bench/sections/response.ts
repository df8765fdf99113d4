import { manyTables } from "../../src/planner/testing/many-tables.ts";
import { TEN_TABLES } from "../inputs/warehouse.ts";
import { medianOf } from "../measure.ts";
import { openApp, painted } from "../page.ts";
import { duration, type Section } from "../report.ts";

/** From opening a link, changing a figure or typing, to the painted tree. */
export const response: Section = async function* ({ build }) {
  const scenarios = { "the first example": undefined, "10 tables": TEN_TABLES, "100 tables": manyTables("chain", 100) };
  for (const [name, scenario] of Object.entries(scenarios)) {
    yield* await build.withPage(async (page) => {
      const opening = await openApp(page, build, scenario);
      const slider = page.getByRole("region", { name: "Cluster" }).getByRole("slider");
      const change = await medianOf(7, async () => {
        await slider.press("ArrowRight");
        return painted(page);
      });
      const editor = page.getByRole("textbox", { name: "SQL", exact: true });
      await editor.press("ControlOrMeta+End");
      const typing = await medianOf(7, async () => {
        await editor.press("Space");
        return painted(page);
      });
      return [
        { work: `Opening the page, ${name}`, ours: duration(opening) },
        { work: `Node count to painted tree, ${name}`, ours: duration(change) },
        { work: `Typing to painted tree, ${name}`, ours: duration(typing) },
      ];
    });
  }
};
