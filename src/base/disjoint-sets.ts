/** Union-find. An item that was never merged is a set of its own. */
export class DisjointSets<T> {
  private readonly parents = new Map<T, T>();

  find(item: T): T {
    let root = item;
    for (let parent = this.parents.get(root); parent !== undefined; parent = this.parents.get(root)) root = parent;
    if (root !== item) this.parents.set(item, root);
    return root;
  }

  /** Says whether the two were apart. */
  merge(a: T, b: T): boolean {
    const [rootA, rootB] = [this.find(a), this.find(b)];
    if (rootA !== rootB) this.parents.set(rootB, rootA);
    return rootA !== rootB;
  }
}
