import { seededRandom } from '../../../base/random.js';
import { fitBaseline, isBaseline, type Baseline } from '../../../learners/baselines/fit-baseline.js';
import { rowsByClass, type ClassedRows } from '../../../learners/svm/problem.js';
import { clusterCategories } from './clustering.js';
import { fitSvms, type FittedBanks, type HierarchyInput } from './fit-svms.js';
import { chooseGroups } from './grouping.js';
import type { GroupLayout, Hierarchy } from './hierarchy.js';
import { routerRows, rowsOfClasses } from './problems.js';
import { SERVING_CONSTANTS } from './serving-constants.js';
import { checkHierarchySize } from './size-checks.js';

/** Groups the categories, and trains the router and every expert. */
export async function fitHierarchy(
  input: HierarchyInput,
): Promise<{ hierarchy: Hierarchy; draft: Hierarchy | null; unconvergedCount: number }> {
  const { matrix, examples, heldOut, paths, settings } = input;
  const rowsByCategory = rowsByClass(examples);
  const draftRows = heldOut
    ? rowsByCategory.map((rows) => rows.filter((row) => !heldOut[row]))
    : rowsByCategory;
  // Both stages have the same groups, so held-out rows shape them only where a category has no others.
  const clustered = draftRows.map((rows, category) => (rows.length > 0 ? rows : rowsByCategory[category]));
  const random = seededRandom(settings.seed);
  const layout: GroupLayout = {
    groups: chooseGroups(paths, settings, (categories) =>
      clusterCategories(matrix, clustered, categories, settings.maxGroupSize, random),
    )
      // A fold may hold out all of a category's documents.
      .map((members) => members.filter((category) => rowsByCategory[category].length > 0))
      .filter((members) => members.length > 0),
    // The calibration would otherwise hand large categories back the lead that balancing took from them.
    categorySizes: rowsByCategory.map((rows) =>
      settings.imbalance === 'NONE' ? rows.length : examples.rows.length / paths.length,
    ),
    constants: SERVING_CONSTANTS,
  };
  const groups = layout.groups.map((members) => members.map((category) => rowsByCategory[category]));
  checkHierarchySize(matrix, groups, settings);
  const routed = groups.length > 1 ? routerRows(layout, examples) : null;
  const { draft, final, unconvergedCount } = await (isBaseline(settings.method)
    ? fitBaselines(settings.method, input, routed, groups)
    : fitSvms(input, routed, groups));
  return {
    hierarchy: { ...layout, ...final },
    draft: draft && { ...layout, categorySizes: draftRows.map(({ length }) => length), ...draft },
    unconvergedCount,
  };
}

async function fitBaselines(
  method: Baseline,
  { matrix, settings, run, advance }: HierarchyInput,
  routed: ClassedRows | null,
  groups: number[][][],
): Promise<FittedBanks> {
  const fit = async (examples: ClassedRows | null) =>
    examples && examples.classCount > 1 ? run(fitBaseline, method, matrix, examples, settings) : null;
  const [router, ...banks] = await Promise.all([routed, ...groups.map(rowsOfClasses)].map(fit));
  advance(1);
  const experts = banks.map((categories) => ({ pairs: null, categories, logTotals: null }));
  return { draft: null, final: { router, experts }, unconvergedCount: 0 };
}
