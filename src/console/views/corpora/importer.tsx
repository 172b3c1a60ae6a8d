// The steps of an import: choose a file, preview it in a dry run, and store it in a corpus.
import { use, useState } from 'react';
import { graphql } from '../../client/graphql.js';
import { useApi } from '../../client/hooks.js';
import { useCorpora, type Named } from '../../client/lists.js';
import { ViewerContext } from '../../client/viewer.js';
import { DropZone } from '../../files/drop-zone.js';
import { FileOptions } from '../../files/file-options.js';
import { AS_FOUND, parametersOf } from '../../files/reading.js';
import { Imported, Preview } from '../../files/reports.js';
import { useUpload } from '../../files/upload.js';
import { Field, Form } from '../../parts/form.js';
import { isUnfinished, JobProgress, useJob } from '../../parts/jobs.js';
import { Card } from '../../parts/page.js';
import { useParameter } from '../../parts/url-state.js';

// The server tidies a name, so only it can tell which corpus the name means.
const EXISTING = graphql(`
  query ExistingCorpus($name: String!) {
    corpus(name: $name) {
      id
      name
    }
  }
`);

const useExisting = (name: string) => useApi(EXISTING, name.trim() ? { name } : null);

/** Suggests a corpus name that is not in use, since two files called train.csv need not belong together. */
function nameFor(file: File, corpora: readonly Named[]): string {
  const stem = (file.name.replace(/(\.\w+)?(\.gz)?$/, '') || file.name)
    .normalize()
    .replace(/\s+/g, ' ')
    .trim();
  for (let number = 1; ; number++) {
    const name = number === 1 ? stem : `${stem}-${number}`;
    if (!corpora.some((corpus) => corpus.name === name)) return name;
  }
}

export function Importer() {
  const [[importJob, setImportJob], [given]] = [useParameter('job'), useParameter('corpus')];
  const fixedName = given || use(ViewerContext).limits?.corpora.at(0);
  const corpora = useCorpora();
  const [[name, reading], setChoice] = useState(['', AS_FOUND] as readonly [string, typeof AS_FOUND]);
  const dryRun = useUpload('/imports');
  const storing = useUpload('/imports', (jobId) => {
    setImportJob(jobId);
    dryRun.reset();
  });
  const preview = useJob(dryRun.data).data;
  const [, [, previewedName] = ['', ''], ...previewedOptions] = dryRun.variables?.parameters ?? [];
  const [existing, previewed] = [useExisting(name), useExisting(previewedName)];
  const [file, options] = [dryRun.variables?.file, parametersOf(reading)];

  const startPreview = (of: File, corpus: string, parameters: string[][]) =>
    dryRun.mutate({ file: of, parameters: [['dry-run', 'true'], ['corpus', corpus], ...parameters] });
  async function take(dropped: File): Promise<void> {
    // The list may not have loaded yet, or may lack a corpus that was added since.
    const corpus = fixedName ?? nameFor(dropped, (await corpora.refetch()).data ?? []);
    setImportJob('');
    setChoice([corpus, AS_FOUND]);
    storing.reset();
    startPreview(dropped, corpus, []);
  }
  const dropZone = (
    <DropZone onFile={(dropped) => void take(dropped)} isHidden={file !== undefined || importJob !== ''}>
      Your shop’s product export or feed, or CSV, Excel, JSON or fastText with a text and a category such as
      Home &gt; Furniture in each row
    </DropZone>
  );
  if (!file) {
    return (
      <Card
        title={given ? `Import a file into ${given}` : 'Import a file'}
        actions={importJob && <button onClick={() => setImportJob('')}>Choose another file</button>}
      >
        {dropZone}
        {importJob && (
          <JobProgress id={importJob}>{(job) => <Imported job={job} noun="document" />}</JobProgress>
        )}
      </Card>
    );
  }

  // Labels are checked against the corpus's taxonomy, so choosing another corpus outdates the preview too.
  const isCurrent =
    preview?.status === 'SUCCEEDED' &&
    JSON.stringify(options) === JSON.stringify(previewedOptions) &&
    existing.data?.corpus?.id === previewed.data?.corpus?.id;
  const isBusy =
    dryRun.isPending ||
    storing.isPending ||
    isUnfinished(preview) ||
    existing.isLoading ||
    previewed.isLoading;
  const joined = existing.data?.corpus;
  return (
    <Card
      title={`Preview of ${file.name}`}
      lead="Nothing is stored yet. Check that the texts and categories look right."
      actions={<button onClick={dryRun.reset}>Choose another file</button>}
    >
      {dropZone}
      {dryRun.state}
      {dryRun.data && <JobProgress id={dryRun.data}>{(job) => <Preview job={job} />}</JobProgress>}
      <Form
        onSubmit={() =>
          isCurrent
            ? storing.mutate({ file, parameters: [['corpus', name], ...options] })
            : startPreview(file, name, options)
        }
      >
        <FileOptions
          readsLabels
          columns={preview?.report?.columns ?? []}
          reading={reading}
          onChange={(next) => setChoice([name, next])}
          isNeeded={preview?.status === 'FAILED'}
        />
        <Field
          label="Corpus name"
          hint={
            joined
              ? `The corpus ${joined.name} exists, so the file adds to it.`
              : existing.data && 'This starts a new corpus.'
          }
        >
          <input value={name} onChange={({ target }) => setChoice([target.value, reading])} required />
        </Field>
        <button className="primary" disabled={isBusy}>
          {isCurrent ? 'Import' : 'Preview again'}
        </button>
        {storing.state}
      </Form>
    </Card>
  );
}
