import { formatBytes, formatShare } from "../../base/format.ts";
import type { MotionKind } from "../../plan/types.ts";
import { keyList, shortName } from "../sentences/words.ts";
import type { ComparedMotion, Comparison, MotionChange, Total } from "./compare.ts";

const WAYS: Record<MotionKind, string> = {
  redistribute: "redistributed",
  broadcast: "broadcast",
  gather: "gathered",
  range: "split into ranges",
  "round-robin": "dealt out evenly",
  "remote-read": "read remotely",
};

function describeWay({ node: { motion } }: ComparedMotion): string {
  return WAYS[motion.kind] + (motion.keys.length > 0 ? ` on ${keyList(motion.keys)}` : "");
}

export function describeSource({ tables, tableCount }: ComparedMotion): string {
  if (tableCount > tables.length) return `${tables[0]} and ${tableCount - 1} more`;
  return shortName(tables.join(" ⋈ ")) || "A result";
}

/** Follows the name of what moves. */
export function describeChange({ kind, before, after }: MotionChange): string {
  const [was, is] = [before && describeWay(before), after && describeWay(after)];
  if (kind === "removed") return `is no longer ${was}`;
  if (kind === "added") return `is now ${is}`;
  return kind === "changed" ? `is now ${is}, not ${was}` : `is still ${is}`;
}

export function describeTotal({ bytes, isComplete, isGuessed }: Total): string {
  if (bytes === undefined) return "size not given";
  return `${isComplete ? (isGuessed ? "about " : "") : "at least "}${formatBytes(bytes)}`;
}

export function comparisonHeadline({ measure, before, after, difference, motions }: Comparison): string {
  const count = motions.filter(({ kind }) => kind !== "same").length;
  const differing = count === 1 ? "1 Motion differs" : `${count || "No"} Motions differ`;
  if (difference === undefined) return `${differing}. The plans do not give enough to compare their bytes.`;
  const old = before.bytes ?? 0;
  if (Math.abs(difference) < Math.max(1, old * 1e-9))
    return count ? `${differing}, for the same bytes.` : `${differing}.`;
  const about = before.isGuessed || after.isGuessed ? "About " : "";
  const verb = measure === "networkBytes" ? "crosses the network" : "is sent between nodes";
  const ratio = difference > old ? `${Number((difference / old + 1).toPrecision(3))} times as much` : undefined;
  const share = ratio ?? `${difference < 0 ? "down" : "up"} ${formatShare(Math.abs(difference) / old)}`;
  return `${about}${formatBytes(Math.abs(difference))} ${difference < 0 ? "less" : "more"} ${verb}${old ? `: ${share}` : ""}.`;
}
