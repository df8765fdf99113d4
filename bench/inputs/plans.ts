/** One bushy tree of hash joins, with any number of operators, as each engine would print it. */
import { stringify } from "yaml";

interface Operator {
  id: number;
  kind: "scan" | "sort" | "join";
  children: Operator[];
  parent?: number;
}

function treeOf(size: number, id = 0, parent?: number): Operator {
  if (size === 1) return { id, parent, kind: "scan", children: [] };
  if (size === 2 || id % 5 === 4) return { id, parent, kind: "sort", children: [treeOf(size - 1, id + 1, id)] };
  const left = Math.min(size - 2, Math.round((size - 1) * 0.6));
  return { id, parent, kind: "join", children: [treeOf(left, id + 1, id), treeOf(size - 1 - left, id + 1 + left, id)] };
}

const flatten = (operator: Operator): Operator[] => [operator, ...operator.children.flatMap(flatten)];
const rowsOf = ({ id }: Operator) => 1000 + ((id * 7919) % 90_000);

/** What starts an operator's own line, and what starts the lines beneath it. */
type Branch = [first: string, rest: string];

function drawn(
  operator: Operator,
  linesOf: (operator: Operator) => string[],
  branch: Branch,
  lastBranch = branch,
): string[] {
  const beneath = operator.children.flatMap((child, i) => {
    const [first, rest] = i === operator.children.length - 1 ? lastBranch : branch;
    return drawn(child, linesOf, branch, lastBranch).map((line, at) => (at ? rest : first) + line);
  });
  return [...linesOf(operator), ...beneath];
}

function postgresText(root: Operator): string {
  const linesOf = (operator: Operator) => {
    const { id, kind } = operator;
    const rows = rowsOf(operator);
    const figures = `(cost=0.00..${1e6 - id}.00 rows=${rows} width=48) (actual time=0.020..${9000 - id}.500 rows=${rows + id} loops=1)`;
    return {
      scan: [`Seq Scan on t${id}  ${figures}`, `  Filter: (grade < ${id})`],
      sort: [`Sort  ${figures}`, `  Sort Key: k${id}`],
      join: [`Hash Join  ${figures}`, `  Hash Cond: (a${id}.k = b${id}.k)`],
    }[kind];
  };
  return [...drawn(root, linesOf, ["  ->  ", "      "]), "Planning Time: 2.100 ms", "Execution Time: 9001.000 ms"].join(
    "\n",
  );
}

function postgresNode(operator: Operator): object {
  const { id, kind, children } = operator;
  const own = {
    scan: { "Node Type": "Seq Scan", "Relation Name": `t${id}` },
    sort: { "Node Type": "Sort", "Sort Key": [`k${id}`] },
    join: { "Node Type": "Hash Join", "Join Type": "Inner", "Hash Cond": `(a${id}.k = b${id}.k)` },
  }[kind];
  return {
    ...own,
    "Total Cost": 1e6 - id,
    "Plan Rows": rowsOf(operator),
    "Plan Width": 48,
    Plans: children.map(postgresNode),
  };
}

function sparkText(root: Operator): string {
  const linesOf = ({ id, kind }: Operator) => [
    {
      scan: `FileScan parquet shop.t${id}[k#${id}L] Batched: true, DataFilters: [], Format: Parquet, ReadSchema: struct<k:bigint>`,
      sort: `Exchange hashpartitioning(k#${id}L, 200), ENSURE_REQUIREMENTS, [plan_id=${id}]`,
      join: `SortMergeJoin [k#${id}L], [k#${id + 1}L], Inner`,
    }[kind],
  ];
  return ["== Physical Plan ==", ...drawn(root, linesOf, [":- ", ":  "], ["+- ", "   "])].join("\n");
}

function trinoText(root: Operator): string {
  const linesOf = (operator: Operator) => {
    const { id, kind } = operator;
    const head = {
      scan: `TableScan[table = hive:shop:t${id}]`,
      sort: "RemoteExchange[type = REPARTITION]",
      join: `InnerJoin[criteria = ("a${id}" = "b${id}"), distribution = PARTITIONED]`,
    }[kind];
    const bar = kind === "scan" ? " " : "│";
    return [
      head,
      `${bar}   Layout: [k${id}:bigint]`,
      `${bar}   Estimates: {rows: ${rowsOf(operator)} (480kB), cpu: 0, memory: 0B, network: 0B}`,
    ];
  };
  return drawn(root, linesOf, ["├─ ", "│  "], ["└─ ", "   "]).join("\n");
}

function cockroachText(root: Operator): string {
  const linesOf = ({ id, kind }: Operator) =>
    ({
      scan: ["• scan", `  table: t${id}@t${id}_pkey`, "  spans: FULL SCAN"],
      sort: ["• sort", `│ order: +k${id}`, "│"],
      join: ["• hash join", `│ equality: (a${id}) = (b${id})`, "│"],
    })[kind];
  return ["distribution: full", "", ...drawn(root, linesOf, ["├── ", "│   "], ["└── ", "    "])].join("\n");
}

function snowflakeJson(root: Operator): string {
  const operations = flatten(root).map(({ id, kind, parent }) => ({
    id,
    parentOperators: parent === undefined ? undefined : [parent],
    ...{
      scan: { operation: "TableScan", objects: [`SHOP.PUBLIC.T${id}`], expressions: ["K"], bytesAssigned: 1e6 },
      sort: { operation: "Sort", expressions: [`K${id} ASC NULLS LAST`] },
      join: { operation: "InnerJoin", expressions: [`joinKey: (A${id}.K = B${id}.K)`] },
    }[kind],
  }));
  return JSON.stringify({ Operations: [operations] }, null, 1);
}

function spannerJson(root: Operator): string {
  const planNodes = flatten(root).map(({ id, kind, children }) => ({
    index: id,
    kind: "RELATIONAL",
    displayName: { scan: "Scan", sort: "Distributed Union", join: "Hash Join" }[kind],
    childLinks: children.map((child) => ({ childIndex: child.id })),
    metadata: kind === "scan" ? { scan_type: "TableScan", scan_target: `T${id}` } : {},
  }));
  return JSON.stringify({ planNodes }, null, 1);
}

function bigQueryJson(root: Operator): string {
  const outputOf = ({ id }: Operator) => `__stage${id}_output`;
  const stages = flatten(root).map((operator) => {
    const { id, kind, children } = operator;
    const reads =
      kind === "scan"
        ? [{ id, from: `shop.t${id}` }]
        : children.map((child) => ({ id: child.id, from: outputOf(child) }));
    const steps = [
      ...reads.map((read) => ({ kind: "READ", substeps: [`$${read.id}`, `FROM ${read.from}`] })),
      ...(kind === "join"
        ? [
            {
              kind: "JOIN",
              substeps: [`INNER HASH JOIN EACH WITH EACH ON ${reads.map((read) => `$${read.id}`).join(" = ")}`],
            },
          ]
        : []),
      { kind: "WRITE", substeps: [`$${id}`, `TO ${outputOf(operator)}`, `BY HASH($${id})`] },
    ];
    return { id: String(id), name: `S${id}: ${kind}`, inputStages: children.map((child) => String(child.id)), steps };
  });
  return JSON.stringify({ statistics: { query: { queryPlan: stages.reverse() } } }, null, 1);
}

/** Greenplum, Redshift and Citus are read as PostgreSQL is. */
const WRITERS = {
  "PostgreSQL text": postgresText,
  "PostgreSQL JSON": (root: Operator) => JSON.stringify([{ Plan: postgresNode(root) }], null, 2),
  "PostgreSQL YAML": (root: Operator) =>
    stringify([{ Plan: postgresNode(root) }], { defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN" }),
  "Spark text": sparkText,
  "Trino text": trinoText,
  "CockroachDB text": cockroachText,
  "Snowflake JSON": snowflakeJson,
  "Spanner JSON": spannerJson,
  "BigQuery JSON": bigQueryJson,
};

export const PLAN_FORMATS = Object.keys(WRITERS) as (keyof typeof WRITERS)[];

export function planOf(operators: number, format: keyof typeof WRITERS = "PostgreSQL text"): string {
  return WRITERS[format](treeOf(operators));
}
