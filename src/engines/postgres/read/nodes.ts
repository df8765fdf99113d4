/** The operators that every engine of the family has. */
import type { PlanNode } from "../../../plan/types.ts";
import { equalitiesIn, itemsOf, type KeyPair } from "../../read/expressions.ts";
import {
  aggregateNode,
  detailNamed,
  joinNode,
  joinTypeIn,
  nodeByName,
  type Parts,
  plainNode,
  scanNode,
} from "../../read/nodes.ts";
import { bytesIn, times } from "../../read/quantities.ts";
import type { Reading } from "../../read/reading.ts";
import { buildTree } from "../../read/trees.ts";
import { JOIN, type Operator } from "./operator.ts";

const NOT_A_TABLE = /\b(?:Function|Subquery|Values|CTE|WorkTable|Bitmap Index|Tuplestore|Query) Scan|^Shared? Scan/;

function spilledBytes({ details }: Operator): number | undefined {
  if (detailNamed(details, "Sort Space Type") === "Disk")
    return bytesIn(`${detailNamed(details, "Sort Space Used")}kB`);
  for (const { name, value } of details) {
    const kilobytes = name === "Disk Usage" ? value : /\bDisk(?: Usage)?: +(\d+)kB/.exec(value)?.[1];
    if (kilobytes) return bytesIn(`${parseInt(kilobytes)}kB`) || undefined;
  }
  return undefined;
}

/** `copies` is the number of processes that the printed rows hold for. */
export function partsOf(operator: Operator, children: PlanNode[], copies = 1): Parts {
  const { name, details, spans, width, milliseconds } = operator;
  const rows = times(operator.rows, copies);
  const actualRows = times(operator.actualRows, copies);
  const ran = actualRows !== undefined;
  const actual = ran
    ? { rows: actualRows, bytes: times(actualRows, width), milliseconds, spilledBytes: spilledBytes(operator) }
    : undefined;
  return { label: name, details, children, spans, rows, bytes: times(rows, width), actual };
}

/** The scan that an operator reads through operators with one input, if it is close by. */
function scanBeneath(top: Operator | undefined): Operator | undefined {
  let operator = top;
  for (let depth = 0; operator && !operator.relation && depth < 8; depth++) {
    operator = operator.children.length === 1 ? operator.children[0] : undefined;
  }
  return operator?.relation ? operator : undefined;
}

const qualifierOf = (key: string) => /^\(*"?(\w+)"?\./.exec(key)?.[1];

/** A hash or merge condition names the outer side first. A nested loop's may be either way round, or on its index scan. */
function keysOf({ details, children }: Operator): KeyPair[] {
  const condition = detailNamed(details, "Hash Cond", "Merge Cond");
  if (condition) return equalitiesIn(condition);
  const [outer, inner] = [scanBeneath(children[0]), scanBeneath(children[1])];
  const [outerName, innerName] = [outer?.alias ?? outer?.relation, inner?.alias ?? inner?.relation];
  const filtered = equalitiesIn(detailNamed(details, "Join Filter")).map(({ left, right }) => {
    const reversed = (innerName && qualifierOf(left) === innerName) || (outerName && qualifierOf(right) === outerName);
    return reversed ? { left: right, right: left } : { left, right };
  });
  const probed = equalitiesIn(detailNamed(inner?.details ?? [], "Index Cond", "Recheck Cond"))
    .filter(({ right }) => qualifierOf(right))
    .map(({ left, right }) => ({ left: right, right: qualifierOf(left) ? left : `${innerName}.${left}` }));
  return [...probed, ...filtered];
}

export function commonNode(operator: Operator, parts: Parts): PlanNode {
  const { name, relation, alias, details } = operator;
  if (operator.isSubplan) return plainNode(parts);
  if (JOIN.test(name)) return joinNode(parts, joinTypeIn(name), keysOf(operator));
  if (name.includes("Scan") && relation && !NOT_A_TABLE.test(name))
    return scanNode(parts, relation, alias === relation ? undefined : alias);
  if (/Aggregate$|\b(?:Unique|Group)$|SetOp/.test(name)) {
    const phase = /\bPartial\b/.test(name) ? "partial" : /\bFinalize\b/.test(name) ? "final" : "whole";
    return aggregateNode(parts, phase, itemsOf(detailNamed(details, "Group Key", "Group By")));
  }
  if (relation) details.unshift({ name: "On", value: alias && alias !== relation ? `${relation} ${alias}` : relation });
  return name === "Merge" && relation ? plainNode(parts, "write") : nodeByName(parts);
}

/** Turns operators into nodes, inputs first, by an engine's own rule. */
export function nodesOf(
  root: Operator,
  reading: Reading,
  nodeOf: (operator: Operator, children: PlanNode[]) => PlanNode,
): PlanNode {
  return buildTree<Operator, PlanNode>(
    root,
    (operator) => operator.children,
    (operator, children) => {
      const node = nodeOf(operator, children);
      if (operator.isSubplan) reading.subplans.add(node);
      return node;
    },
  );
}
