import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { minBy, must } from "../../src/base/collections.ts";
import { planOf } from "../inputs/plans.ts";
import { WORKLOAD_QUERIES } from "../inputs/suites.ts";
import { medianOf, medianTime } from "../measure.ts";
import { duration, type Section } from "../report.ts";

const ALLOWANCE = 250;

/** It prints its address once it listens. */
async function startingTime(script: string): Promise<number> {
  const start = performance.now();
  const server = spawn(process.execPath, [script, "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  await once(server.stdout, "readable");
  const time = performance.now() - start;
  const address: unknown = server.stdout.read();
  server.kill();
  if (!address) throw new Error("The server did not start.");
  return time;
}

export const commandLine: Section = async function* ({ build, suites }) {
  const script = await build.commandLine();
  const processTime = (...args: string[]) =>
    medianTime(args.includes("advise") ? 1 : 7, () =>
      execFileSync(process.execPath, args, { maxBuffer: 1e9, stdio: "pipe" }),
    );
  const file = (name: string, text: string) => {
    writeFileSync(join(build.folder, name), text);
    return join(build.folder, name);
  };
  const row = async (work: string, ...args: string[]) => {
    const [bare, whole] = [await processTime("-e", "0"), await processTime(script, ...args)];
    const extra = whole - bare;
    const limit = args[0] === "plan" && { target: `≤ +${duration(ALLOWANCE)}`, met: extra <= ALLOWANCE };
    return { work, ours: `${duration(whole)} (+${duration(extra)})`, peer: `node -e 0 ${duration(bare)}`, ...limit };
  };

  const small = file("small.sql", "SELECT * FROM orders o JOIN customers c ON c.id = o.customer_id");
  yield row("shufflescope plan, two tables", "plan", small);
  for (const { name, schema, queries } of suites) {
    const query = file("query.sql", must(minBy(queries, ({ length }) => -length)));
    const given = [
      "--ddl",
      file("schema.sql", schema.ddl),
      "--stats",
      file("stats.json", JSON.stringify(schema.stats)),
    ];
    yield row(`shufflescope plan, longest query of ${name}`, "plan", query, ...given);
    const workload = file("workload.sql", queries.slice(0, WORKLOAD_QUERIES).join(";\n"));
    yield row(`shufflescope advise, ${name}`, "advise", workload, ...given);
  }
  yield row("shufflescope link, two tables", "link", small, "--base", "https://example.org/");
  yield row("shufflescope link --anonymise", "link", small, "--anonymise", "--base", "https://example.org/");
  for (const operators of [200, 5000])
    yield row(`shufflescope read, ${operators} operators`, "read", file("plan.txt", planOf(operators)));
  await build.address();
  yield { work: "shufflescope, until it serves", ours: duration(await medianOf(5, () => startingTime(script))) };
};
