/**
 * The only module that uses node-sql-parser. The library misreads much ordinary SQL, so it sees no user text: it gets
 * a skeleton such as `0 + 1 * 2 = 3`, with numbers for the operands, and says how the operators group.
 */
// Every grammar groups these operators alike, and this is the smallest to download.
import library from "node-sql-parser/build/hive.js";

/** Stands for all operators of one precedence: comparisons, additions or multiplications. */
export type StandIn = "=" | "+" | "*";

/** An operand's index, or the two sides of the operator with index `operator`. */
export type Grouping = number | { operator: number; left: Grouping; right: Grouping };

const MOST_REMEMBERED = 2000;
const remembered = new Map<string, Grouping>();

/** Operator `i` stands between operands `i` and `i + 1`. */
export function groupOperators(operators: readonly StandIn[]): Grouping {
  const shape = operators.join("");
  let grouping = remembered.get(shape);
  if (grouping === undefined) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(shape, (grouping = parseSkeleton(operators)));
  }
  return grouping;
}

function parseSkeleton(operators: readonly StandIn[]): Grouping {
  const skeleton = operators.map((operator, index) => ` ${operator} ${index + 1}`).join("");
  const statement: unknown = new library.Parser().astify(`SELECT 0${skeleton}`);
  let operandsSeen = 0;
  const convert = (node: unknown): Grouping => {
    if (field(node, "type") === "binary_expr") {
      const left = convert(field(node, "left"));
      return { left, operator: operandsSeen - 1, right: convert(field(node, "right")) };
    }
    if (field(node, "value") !== operandsSeen) throw new Error(`An operand of 0${skeleton} is out of place.`);
    return operandsSeen++;
  };
  const grouping = convert(field(field(field(statement, "columns"), "0"), "expr"));
  if (operandsSeen !== operators.length + 1) throw new Error(`An operand of 0${skeleton} is lost.`);
  return grouping;
}

/** The library's own types leave out some of its nodes and use `any` for others. */
function field(node: unknown, name: string): unknown {
  return typeof node === "object" && node !== null ? Reflect.get(node, name) : undefined;
}
