import { wholeText, type LabelledDocument } from '../engine/document.js';
import { judge } from '../engine/evaluate.js';
import type { Judgement } from '../engine/evaluation/outcome.js';
import type { Model } from '../engine/model.js';
import type { DescribeDocument } from '../formats/report-tables.js';
import { withProgress } from '../formats/sized-bytes.js';
import { printWarnings } from './display.js';
import { inputFile } from './input-files.js';
import { readTestFile } from './labelled-files.js';
import { withProgressBar } from './progress-bar.js';

/** The documents stream through. `describe` knows them only where `keepsTexts`. */
export async function judgeFile(
  model: Model,
  file: string,
  keepsTexts: boolean,
): Promise<{ judgement: Judgement; describe: DescribeDocument }> {
  const source = await inputFile(file);
  const warnings: string[] = [];
  const kept: ReturnType<DescribeDocument>[] = [];
  const judgement = await withProgressBar((onProgress) => {
    const bytes = withProgress(source, (fraction) => onProgress({ fraction, stage: 'Evaluating' }));
    async function* documents(): AsyncGenerator<LabelledDocument> {
      for await (const document of await readTestFile(file, bytes, model, (warning) =>
        warnings.push(warning),
      )) {
        const { externalId = null } = document as { externalId?: string | null };
        if (keepsTexts) kept.push({ id: externalId, text: wholeText(document).trim() });
        yield document;
      }
    }
    return judge(model, documents());
  });
  printWarnings(warnings);
  return { judgement, describe: (document) => kept[document] };
}
