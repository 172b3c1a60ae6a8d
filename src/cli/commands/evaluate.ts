import { evaluate } from '../../engine/evaluate.js';
import type { Evaluation } from '../../engine/evaluation/metrics.js';
import { withProgress } from '../../formats/sized-bytes.js';
import { displayPath, displayShare, printWarnings } from '../display.js';
import { inputFile, loadModel } from '../input-files.js';
import { readTestFile } from '../labelled-files.js';
import { withProgressBar } from '../progress-bar.js';

export interface EvaluateOptions {
  readonly json?: boolean;
}

const NAME_WIDTH = 19;
const FIGURE_WIDTH = 9;

/** The category comes last, since the width of a name on screen cannot be known. */
function tableRow(figures: readonly string[], category: string): string {
  return `${figures.map((figure) => figure.padStart(FIGURE_WIDTH)).join(' ')}  ${category}`;
}

function report(evaluation: Evaluation): string {
  const totals = {
    Documents: evaluation.documentCount.toLocaleString('en'),
    Accuracy: displayShare(evaluation.accuracy),
    'Macro F1': displayShare(evaluation.macroF1),
    'Macro recall': displayShare(evaluation.macroRecall),
    'Micro F1': displayShare(evaluation.microF1),
    'Router accuracy': displayShare(evaluation.routerAccuracy),
    'Calibration error': displayShare(evaluation.calibrationError),
  };
  return [
    ...Object.entries(totals).map(([name, figure]) => name.padEnd(NAME_WIDTH) + figure),
    '',
    tableRow(['Precision', 'Recall', 'F1', 'Support'], 'Category'),
    ...evaluation.categories.map(({ path, precision, recall, f1, support }) =>
      tableRow([...[precision, recall, f1].map(displayShare), String(support)], displayPath(path)),
    ),
  ].join('\n');
}

export async function evaluateCommand(
  modelFile: string,
  file: string,
  { json }: EvaluateOptions,
): Promise<void> {
  const model = await loadModel(modelFile);
  const source = await inputFile(file);
  const warnings: string[] = [];
  const evaluation = await withProgressBar(async (onProgress) => {
    const bytes = withProgress(source, (fraction) => onProgress({ fraction, stage: 'Evaluating' }));
    return evaluate(model, await readTestFile(file, bytes, model, (warning) => warnings.push(warning)));
  });
  printWarnings(warnings);
  console.log(json ? JSON.stringify(evaluation) : report(evaluation));
}
