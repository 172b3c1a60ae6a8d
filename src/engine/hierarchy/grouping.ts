import type { CategoryPath } from '../document.js';

/** Divides categories that the tree cannot, into groups within the size limit. */
export type Clusterer = (categories: number[]) => number[][];

/**
 * Groups are the branches of the tree's top level. A branch with more than `maxSize` categories gives way to its
 * own branches. Siblings with nothing under them share a group, so flat labels are one group until it is too large.
 */
export function groupByTree(paths: readonly CategoryPath[], maxSize: number, cluster: Clusterer): number[][] {
  function split(categories: number[], depth: number): number[][] {
    const branches = new Map<string | undefined, number[]>();
    for (const category of categories) {
      const name = paths[category].at(depth);
      const branch = branches.get(name) ?? [];
      branches.set(name, branch);
      branch.push(category);
    }
    const groups: number[][] = [];
    const leaves: number[] = [];
    for (const branch of branches.values()) {
      if (branch.length === 1 && (depth > 0 || paths[branch[0]].length === 1)) leaves.push(branch[0]);
      else groups.push(...(branch.length <= maxSize ? [branch] : split(branch, depth + 1)));
    }
    if (leaves.length > 0) groups.push(...(leaves.length <= maxSize ? [leaves] : cluster(leaves)));
    return groups;
  }
  return split(
    paths.map((_, category) => category),
    0,
  );
}
