import { partition } from "../../base/collections.ts";
import { formatList } from "../../base/format.ts";
import { sameName } from "../../base/names.ts";
import { toast } from "../controls/toast.ts";
import { useStore, type EngineInfo } from "../store/store.ts";

export function knowsSetting(engine: EngineInfo, name: string): boolean {
  return engine.settings.some((setting) => sameName(setting.name, name));
}

export function switchTo(engine: EngineInfo): void {
  const { document, editScenario } = useStore.getState();
  const settings = Object.entries(document.scenario.settings ?? {});
  const [kept, dropped] = partition(settings, ([name]) => knowsSetting(engine, name));
  editScenario({ engine: engine.id, settings: kept.length > 0 ? Object.fromEntries(kept) : undefined });
  const names = dropped.map(([name]) => name);
  if (names.length > 0) toast(`${engine.name} has no ${formatList(names, "or")}. Undo brings back what you had set.`);
}
