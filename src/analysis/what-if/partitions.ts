import { unique } from "../../base/collections.ts";
import type { PlanNode } from "../../plan/types.ts";

/** Greenplum's `sales_1_prt_3`, and the usual `sales_2024_01`, `sales_p3` and `sales_y2024m01`. */
const PARTITION_SUFFIX = /_\d+_prt_.*|(?:_[pym]?\d[\dm]*)+$|_default$/;

/** PostgreSQL and its kin read a partitioned table as an Append of one scan for each partition. */
export function partitionedTable(node: PlanNode): { name: string; qualifiers: [string, ...string[]] } | undefined {
  const scans = node.children.filter((child) => child.kind === "scan");
  if (!node.label.endsWith("Append") || scans.length < 2 || scans.length < node.children.length) return undefined;
  const tables = unique(scans.map(({ table = "" }) => table));
  const [name, ...others] = unique(tables.map((table) => table.replace(PARTITION_SUFFIX, "")));
  if (!name || others.length > 0 || tables.length < scans.length) return undefined;
  const aliases = scans.map(({ alias, table = "" }) => alias ?? table);
  return { name, qualifiers: [aliases[0]?.replace(PARTITION_SUFFIX, "") || name, ...aliases] };
}
