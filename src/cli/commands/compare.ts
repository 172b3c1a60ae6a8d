import { checkComparable } from '../../engine/model.js';
import { compare, isWorse, type Comparison } from '../../engine/evaluate.js';
import { COMPARISON_TABLES, type ComparisonTable } from '../../formats/tables/report-tables.js';
import { toCsv } from '../../formats/tables/table.js';
import { displayCount, displaySection, displayShare, printWarnings } from '../terminal/display.js';
import type { FileFlags } from '../flags/file-flags.js';
import { checkRereadable, loadModel } from '../steps/input-files.js';
import { judgeFile } from '../steps/judge-file.js';

export interface CompareOptions extends FileFlags {
  readonly json?: boolean;
  readonly failIfWorse?: boolean;
  readonly csv?: ComparisonTable;
}

const SHOWN_ROWS = 10;
const VERDICTS = {
  BETTER: 'The candidate is better',
  WORSE: 'The candidate is worse',
  UNDECIDED: 'The difference may be chance',
};

function report(comparison: Comparison): string {
  const { baselineAccuracy, candidateAccuracy, changeInterval, categories, pValue } = comparison;
  const section = (title: string, shown: Comparison['categories']): string[] =>
    displaySection(title, COMPARISON_TABLES.CATEGORIES({ ...comparison, categories: shown }), SHOWN_ROWS);
  return [
    `${VERDICTS[comparison.verdict]} (p = ${pValue.toPrecision(2)}).`,
    `On ${displayCount(comparison.documentCount, 'document')}, accuracy goes from ${displayShare(baselineAccuracy)} to ${displayShare(candidateAccuracy)}: ${comparison.fixedCount} fixed and ${comparison.brokenCount} broken.`,
    `The 95% interval of the change is ${displayShare(changeInterval.low)} to ${displayShare(changeInterval.high)}.`,
    ...section(
      'Categories that gained most',
      categories.filter(({ f1Change }) => f1Change > 0),
    ),
    ...section('Categories that lost most', categories.filter(({ f1Change }) => f1Change < 0).reverse()),
  ].join('\n');
}

export async function compareCommand(
  baselineFile: string,
  candidateFile: string,
  file: string,
  options: CompareOptions,
): Promise<void> {
  const { json, csv } = options;
  const [baseline, candidate] = [await loadModel(baselineFile), await loadModel(candidateFile)];
  checkComparable(baseline.settings, candidate.settings);
  // The file is read once for each model, since each model matches the labels to its own categories.
  await checkRereadable(file);
  const { judgement, describe } = await judgeFile(baseline, file, options, csv === 'DOCUMENTS');
  const comparison = compare(judgement, (await judgeFile(candidate, file, options, false)).judgement);
  printWarnings(comparison.warnings);
  if (csv) process.stdout.write(toCsv(COMPARISON_TABLES[csv](comparison, describe)));
  else console.log(json ? JSON.stringify(comparison) : report(comparison));
  if (!options.failIfWorse || !isWorse(comparison)) return;
  console.error('The candidate gets fewer documents right than the baseline.');
  process.exitCode = 1;
}
