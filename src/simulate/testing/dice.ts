import { must, sum } from "../../base/collections.ts";

/** Seeded random choices. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1);
  }

  /** From 0 up to 1. */
  fraction(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }

  chance(share: number): boolean {
    return this.fraction() < share;
  }

  /** Both ends included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }

  /** Up to `count` different items, in a random order. */
  some<T>(items: readonly T[], count: number): T[] {
    const left = [...items];
    return items.slice(0, count).flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }

  times<T>(least: number, most: number, make: (index: number) => T): T[] {
    return Array.from({ length: this.between(least, most) }, (_, i) => make(i));
  }

  /** Runs one of the makers, each as often as its weight says. */
  weighted<T>(...makers: [weight: number, make: () => T][]): T {
    let left = this.fraction() * sum(makers, ([weight]) => weight);
    return must(makers.find(([weight]) => (left -= weight) < 0))[1]();
  }
}
