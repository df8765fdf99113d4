/** Sets of small whole numbers as the bits of a bigint: union is `|` and intersection is `&`. */
export type BitSet = bigint;

export function bit(member: number): BitSet {
  return 1n << BigInt(member);
}

export function bitsOf(members: Iterable<number>): BitSet {
  let set = 0n;
  for (const member of members) set |= bit(member);
  return set;
}

export function unionOf<T>(items: Iterable<T>, setOf: (item: T) => BitSet): BitSet {
  let set = 0n;
  for (const item of items) set |= setOf(item);
  return set;
}

export function has(set: BitSet, member: number): boolean {
  return (set & bit(member)) !== 0n;
}

export function isSubset(part: BitSet, whole: BitSet): boolean {
  return (part & whole) === part;
}

export function overlaps(a: BitSet, b: BitSet): boolean {
  return (a & b) !== 0n;
}

export function lowestBit(set: BitSet): BitSet {
  return set & -set;
}

/** In ascending order. */
export function membersOf(set: BitSet): number[] {
  const members: number[] = [];
  for (let rest = set, base = 0; rest > 0n; rest >>= 30n, base += 30) {
    for (let word = Number(rest & 0x3fffffffn); word; word &= word - 1) {
      members.push(base + 31 - Math.clz32(word & -word));
    }
  }
  return members;
}
