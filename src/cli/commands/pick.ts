import { pickDocuments } from '../../engine/train.js';
import { CategoryFinder } from '../../formats/base/category-ids.js';
import { readEach } from '../../formats/documents/columns.js';
import { pickedLine, pickedTable } from '../../formats/documents/picked-rows.js';
import { readDocuments } from '../../formats/documents/read-documents.js';
import type { FileDocument } from '../../formats/documents/row.js';
import { localEncoders } from '../../formats/encoders/local-encoders.js';
import type { FileFlags } from '../flags/file-flags.js';
import { checkDestination, moveAside, writeOutput } from '../steps/destination.js';
import { openInputFile, readModel } from '../steps/input-files.js';
import { displayCount } from '../terminal/display.js';
import { withProgressBar } from '../terminal/progress-bar.js';
import { printReport } from '../terminal/read-reports.js';

export interface PickFlags extends FileFlags {
  readonly count: number;
  readonly random?: boolean;
  readonly json?: boolean;
  readonly out?: string;
}

/** A row whose category the taxonomy lacks needs a label as much as any. */
async function* withKnownLabels(documents: AsyncIterable<FileDocument>, knows: CategoryFinder['knows']) {
  for await (const document of documents)
    yield { ...document, labels: readEach(document.labels, (label) => (knows(label) ? [label] : [])).flat() };
}

export async function pickCommand(modelFile: string, file: string, flags: PickFlags): Promise<void> {
  const { count, random, json, out } = flags;
  const model = await readModel(modelFile);
  const isFile = out !== undefined && out !== '-';
  if (isFile) await checkDestination('--out', out, [modelFile, file]);
  const { isCategory, knows } = new CategoryFinder(model.categories);
  const { rows, report } = await withProgressBar(async (onProgress) => {
    const opened = await openInputFile(file, flags, (fraction) =>
      onProgress({ fraction, stage: 'Reading the file' }),
    );
    const input = { ...opened, isCategory, taxonomyHas: knows, learntAttributes: model.attributeNames };
    const options = { count, random, onProgress, ...localEncoders() };
    const documents = model.names ? withKnownLabels(readDocuments(input), knows) : readDocuments(input);
    return { rows: await pickDocuments(model, documents, options), report: input.report };
  });

  // The table of an earlier round may hold a person's corrections.
  const earlier = isFile ? await moveAside(out) : null;
  if (earlier) console.error(`${out} already existed, and is now ${earlier}.`);
  await writeOutput(out, json ? rows.map(pickedLine) : rows.length > 0 ? [pickedTable(rows)] : []);
  printReport(report);
  const shortfall = rows.length < count ? ' No other product is without a label.' : '';
  const next =
    json || rows.length === 0
      ? ''
      : ` Correct the column "category", and give the table to train after ${file} and any earlier tables. An answer that you leave standing becomes a label${random ? ', and counts as right in the accuracy' : ''}.`;
  console.error(`Picked ${displayCount(rows.length, 'row')}.${shortfall}${next}`);
}
