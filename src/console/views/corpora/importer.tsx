// From a dropped file, through a dry run, to a corpus.
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { upload } from '../../client/http.js';
import { useCorpora } from '../../client/lists.js';
import { Field, Form } from '../../parts/form.js';
import { JobProgress, Progress, useJob } from '../../parts/jobs.js';
import { Card } from '../../parts/page.js';
import { Failure } from '../../parts/states.js';
import { useParameter } from '../../parts/url-state.js';
import { DropZone } from './drop-zone.js';
import { FileOptions, fileParameters } from './file-options.js';
import { Imported, Preview } from './reports.js';

interface Upload {
  readonly file: File;
  readonly corpus: string;
  readonly options: readonly [string, string][];
}

function useUpload(isDryRun: boolean, onSuccess?: (jobId: string) => void) {
  const [share, setShare] = useState(0);
  const sending = useMutation({
    mutationFn: ({ file, corpus, options }: Upload) => {
      const parameters = new URLSearchParams([['corpus', corpus], ['dry-run', String(isDryRun)], ...options]);
      return upload(`/imports?${parameters.toString()}`, file, setShare);
    },
    onSuccess,
  });
  const state = sending.isPending ? (
    <Progress label="Uploading" share={share} />
  ) : (
    <Failure error={sending.error} />
  );
  return { ...sending, state };
}

const nameFor = ({ name }: File): string => name.replace(/(\.\w+)?(\.gz)?$/, '') || name;

function ImportForm({ previewed, onStarted }: { previewed: Upload; onStarted: (jobId: string) => void }) {
  const [corpus, setCorpus] = useState(previewed.corpus);
  const sending = useUpload(false, onStarted);
  const exists = useCorpora().data?.some(({ name }) => name === corpus.trim());
  return (
    <Form onSubmit={() => sending.mutate({ ...previewed, corpus })}>
      <Field
        label="Corpus name"
        hint={exists ? 'This corpus exists, so the file adds to it.' : 'This starts a new corpus.'}
      >
        <input value={corpus} onChange={({ target }) => setCorpus(target.value)} required />
      </Field>
      <button className="primary" disabled={sending.isPending}>
        Import
      </button>
      {sending.state}
    </Form>
  );
}

export function Importer() {
  const [importJob, setImportJob] = useParameter('job');
  const dryRun = useUpload(true);
  const preview = useJob(dryRun.data).data;
  const { variables: given } = dryRun;

  if (importJob) {
    return (
      <Card
        title="Import a file"
        actions={<button onClick={() => setImportJob('')}>Choose another file</button>}
      >
        <JobProgress id={importJob}>{(job) => <Imported job={job} />}</JobProgress>
      </Card>
    );
  }
  if (!given) {
    return (
      <Card title="Import a file">
        <DropZone onFile={(file) => dryRun.mutate({ file, corpus: nameFor(file), options: [] })} />
      </Card>
    );
  }
  return (
    <Card
      title={`Preview of ${given.file.name}`}
      lead="Nothing is stored yet. Check that the texts and categories look right."
      actions={<button onClick={dryRun.reset}>Choose another file</button>}
    >
      {dryRun.state}
      {dryRun.data && <JobProgress id={dryRun.data}>{(job) => <Preview job={job} />}</JobProgress>}
      <FileOptions
        columns={preview?.report?.columns ?? []}
        isNeeded={preview?.status === 'FAILED'}
        onSubmit={(values) => dryRun.mutate({ ...given, options: fileParameters(values) })}
      />
      {preview?.status === 'SUCCEEDED' && (
        <ImportForm
          previewed={given}
          onStarted={(jobId) => {
            setImportJob(jobId);
            dryRun.reset();
          }}
        />
      )}
    </Card>
  );
}
