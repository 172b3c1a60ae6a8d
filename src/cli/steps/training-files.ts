// Reads the files that one training learns from: a main file, and any with further labels, such as corrected picks.
import { collect, type Documents, type TaxonomyCategory } from '../../engine/base.js';
import type { TrainingSettings } from '../../engine/settings.js';
import { FormatError } from '../../formats/base/errors.js';
import { joinDocuments, readDocumentsToTrain } from '../../formats/documents/labelled-files.js';
import { isPickedTable } from '../../formats/documents/picked-rows.js';
import type { FileDocument } from '../../formats/documents/row.js';
import type { FileFlags } from '../flags/file-flags.js';
import { withProgressBar } from '../terminal/progress-bar.js';
import { printDryRun, printReport } from '../terminal/read-reports.js';
import { checkRereadable, naming, openInputFile } from './input-files.js';
import { dryRunFile, readTrainingFile } from './labelled-files.js';

/** A table of picks has columns of its own, whatever flags the main file needs. */
async function flagsFor(file: string, flags: FileFlags): Promise<FileFlags> {
  await checkRereadable(file);
  const own = { attributes: flags.attributes, ...(flags.id === false && { id: flags.id }) };
  return (await isPickedTable((await openInputFile(file, {})).source)) ? own : flags;
}

function eachFile<Result>(
  files: readonly string[],
  flags: FileFlags,
  read: (file: string, flags: FileFlags) => Promise<Result>,
) {
  async function* results() {
    for (const file of files) {
      if (files.length === 1) yield await read(file, flags);
      else {
        console.error(`${file}:`);
        yield await naming(file, async () => read(file, await flagsFor(file, flags)));
      }
    }
  }
  return collect(results());
}

export async function dryRunTrainingFiles(
  files: readonly string[],
  flags: FileFlags,
  taxonomy?: readonly TaxonomyCategory[],
) {
  await eachFile(files, flags, async (file, own) =>
    dryRunFile(file, await openInputFile(file, own), async (input) => {
      await readDocumentsToTrain(input, taxonomy);
      printDryRun(input.report);
    }),
  );
}

export async function readTrainingFiles(
  files: readonly string[],
  flags: FileFlags,
  settings: TrainingSettings,
  taxonomy?: readonly TaxonomyCategory[],
): Promise<{ documents: Documents; settings: TrainingSettings }> {
  const read = await eachFile(files, flags, async (file, own) => {
    const { report, ...content } = await withProgressBar(async (onProgress) => {
      const input = await openInputFile(file, own, (fraction) =>
        onProgress({ fraction, stage: 'Reading the file' }),
      );
      return { ...(await readTrainingFile(file, input, settings, taxonomy)), report: input.report };
    });
    if (files.length > 1 && content.settings.input === 'VECTORS')
      throw new FormatError('INVALID_INPUT', 'LIBSVM vectors must be the only file to train on.');
    printReport(report);
    return content;
  });
  if (read.length === 1) return read[0];
  return { documents: joinDocuments(read.map(({ documents }) => documents as FileDocument[])), settings };
}
