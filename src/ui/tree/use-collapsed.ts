import { useMemo, useState } from "react";
import type { PlanNode } from "../../plan/types.ts";
import { allNodes } from "../../plan/walk.ts";

/** The collapsed nodes and a way to toggle one. Selecting a hidden node opens whatever hides it. */
export function useCollapsed(root: PlanNode, selectedId: string | undefined) {
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  const hiding = useMemo(() => {
    if (collapsed.size === 0) return [];
    const holdsSelected = (child: PlanNode) => allNodes(child).some(({ id }) => id === selectedId);
    return allNodes(root).flatMap((node) =>
      collapsed.has(node.id) && node.children.some(holdsSelected) ? node.id : [],
    );
  }, [root, selectedId, collapsed]);
  if (hiding.length > 0) setCollapsed(new Set([...collapsed].filter((id) => !hiding.includes(id))));

  function toggle(id: string) {
    const next = new Set(collapsed);
    if (!next.delete(id)) next.add(id);
    setCollapsed(next);
  }

  return [collapsed, toggle] as const;
}
