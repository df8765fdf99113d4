/** PostgreSQL's EXPLAIN, which Greenplum, Cloudberry, Redshift and Citus extend. */
import { readCitus } from "../../citus/read/read.ts";
import { readGreenplum } from "../../greenplum/read/read.ts";
import { readJson } from "../../read/documents.ts";
import type { Draft, Reader, Reading } from "../../read/reading.ts";
import { descend } from "../../read/trees.ts";
import { readRedshift } from "../../redshift/read/read.ts";
import { commonNode, nodesOf, partsOf } from "./nodes.ts";
import type { Explained } from "./operator.ts";
import { parseStructured } from "./structured.ts";
import { parseText } from "./text.ts";

function readPlain({ root, format }: Explained, reading: Reading): Draft {
  const top = nodesOf(root, reading, (operator, children) => {
    const node = commonNode(operator, partsOf(operator, children));
    node.spread = { kind: "single" };
    return node;
  });
  return { engine: "postgresql", root: top, format, movement: "shown", nodes: 1 };
}

function engineReaderOf({ root }: Explained, { details }: Reading): typeof readPlain {
  let read = details.some(({ name }) => name.startsWith("Optimizer")) ? readGreenplum : readPlain;
  descend(root, undefined, ({ name }) => {
    if (name.includes(" Motion")) read = readGreenplum;
    else if (name.includes("(Citus")) read = readCitus;
    else if (/^(?:XN|LD) | DS_/.test(name)) read = readRedshift;
    return () => undefined;
  });
  return read;
}

function draftOf(explained: Explained, reading: Reading): Draft {
  const draft = engineReaderOf(explained, reading)(explained, reading);
  if (!explained.isExcerpt) return draft;
  reading.note("excerpt", "This is one branch of a larger plan. What moves elsewhere in it is not counted.", "problem");
  return { ...draft, movement: "partly shown" };
}

export const readPostgresText: Reader = (reading) => draftOf(parseText(reading), reading);

export const readPostgresJson: Reader = (reading) => draftOf(parseStructured(reading, readJson(reading)), reading);

export const readPostgresYaml: Reader = async (reading) => {
  const { readYaml } = await import("../../read/yaml-document.ts");
  return draftOf(parseStructured(reading, readYaml(reading)), reading);
};

export const readPostgresXml: Reader = async (reading) => {
  const { readXml } = await import("./xml-document.ts");
  return draftOf(parseStructured(reading, readXml(reading)), reading);
};
