import { must } from "../base/collections.ts";
import { spanOver } from "../base/source.ts";
import { operation } from "./nodes.ts";
import type { Reader } from "./reader.ts";
import { groupOperators, type Grouping, type StandIn } from "./skeleton.ts";
import type { Expression, Operator } from "./syntax.ts";

export interface Infix {
  standIn: StandIn;
  /** An operator of the tree, or else the text that goes between the operands. */
  meaning: Operator | { opaque: string };
}

/** Skeletons up to this long are so few that remembering them bounds the work. */
const SHORT_SKELETON = 5;
/** About how many tokens we read in the time that the library takes for one operand. */
const OPERAND_COST = 100;

/** Operands with comparison and arithmetic operators between them, not yet grouped. */
export class Chain {
  private readonly reader: Reader;
  private readonly operands: Expression[];
  private readonly operators: Infix[] = [];

  constructor(reader: Reader, first: Expression) {
    this.reader = reader;
    this.operands = [first];
  }

  add(operator: Infix, operand: Expression): void {
    this.operators.push(operator);
    this.operands.push(operand);
  }

  /** Makes the whole chain the left operand of something. */
  wrapAll(wrap: (left: Expression) => Expression): void {
    this.operands.push(wrap(this.take(0)));
  }

  /** The same for what follows the last comparison. */
  wrapArithmetic(wrap: (left: Expression) => Expression): void {
    this.operands.push(wrap(this.take(this.operators.findLastIndex(({ standIn }) => standIn === "=") + 1)));
  }

  /** Removes the operands from this index on, and groups them. */
  take(from: number): Expression {
    const operands = this.operands.splice(from);
    const operators = this.operators.splice(from);
    const first = must(operands[0]);
    if (operators.every(({ standIn }) => standIn === operators[0]?.standIn)) {
      return operators.reduce((left, operator, index) => apply(operator, left, must(operands[index + 1])), first);
    }
    if (operators.length > SHORT_SKELETON) this.reader.spend(operands.length * OPERAND_COST, first.span);
    const build = (part: Grouping): Expression =>
      typeof part === "number"
        ? must(operands[part])
        : apply(must(operators[part.operator]), build(part.left), build(part.right));
    return build(groupOperators(operators.map(({ standIn }) => standIn)));
  }
}

function apply({ meaning }: Infix, left: Expression, right: Expression): Expression {
  const span = spanOver(left.span, right.span);
  if (typeof meaning === "string") return operation(meaning, [left, right], span);
  return { kind: "opaque", pieces: ["", ` ${meaning.opaque} `, ""], args: [left, right], span };
}
