/** SQL, DDL and statistics of any length. */
import { warehouseQuery } from "./warehouse.ts";

const times = (count: number, make: (i: number) => string) => Array.from({ length: count }, (_, i) => make(i));
const COLUMNS = 12;

export function longQuery(reports: number): string {
  return times(reports, (i) => `(${warehouseQuery(5, i * 5)})`).join("\nUNION ALL\n");
}

export function schemaDump(tables: number): string {
  const columns = times(
    COLUMNS,
    (i) => `  c${i} ${["bigint NOT NULL", "varchar(40)", "numeric(12,2) DEFAULT 0"][i % 3]}`,
  );
  const table = (i: number) => `-- Table t${i}
CREATE TABLE public.t${i} (\n${columns.join(",\n")}\n) DISTRIBUTED BY (c0);
ALTER TABLE ONLY public.t${i} ADD CONSTRAINT t${i}_pkey PRIMARY KEY (c0);
GRANT SELECT ON public.t${i} TO analysts;`;
  return times(tables, table).join("\n");
}

export function statisticsCsv(tables: number): string {
  const rows = times(tables * COLUMNS, (i) => `t${Math.floor(i / COLUMNS)},c${i % COLUMNS},1000000,${i + 1},0.05,8`);
  return ["table_name,column_name,row_count,n_distinct,null_frac,avg_width", ...rows].join("\n");
}

export function statisticsJson(tables: number): string {
  const columns = Object.fromEntries(times(COLUMNS, (i) => `c${i}`).map((name, i) => [name, { distinct: i + 1 }]));
  return JSON.stringify(
    Object.fromEntries(times(tables, (i) => `t${i}`).map((name) => [name, { rows: 1e6, columns }])),
  );
}
