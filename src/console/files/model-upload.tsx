// The steps of sending a file through a model: choose it, say how, and see the result. A failed job can be sent again.
import { useState, type ReactNode } from 'react';
import { WithModel } from '../parts/choosers.js';
import { Form, type FormValues } from '../parts/form.js';
import { isUnfinished, JobProgress, useJob, type Job } from '../parts/jobs.js';
import { Card } from '../parts/page.js';
import { useParameter } from '../parts/url-state.js';
import { DropZone } from './drop-zone.js';
import { FileOptions } from './file-options.js';
import { AS_FOUND, parametersOf, type FileColumn } from './reading.js';
import { useUpload } from './upload.js';

interface ModelUploadProps {
  readonly route: string;
  readonly title: string;
  readonly verb: string;
  readonly fields: (columns: readonly FileColumn[]) => ReactNode;
  readonly parametersOf: (values: FormValues) => string[][];
  readonly children: (job: Job) => ReactNode;
}

export function ModelUpload({
  route,
  title,
  verb,
  fields,
  parametersOf: ownParameters,
  children,
}: ModelUploadProps) {
  const [jobId, setJobId] = useParameter('job');
  const [[file, reading], setChoice] = useState<[File | null, typeof AS_FOUND]>([null, AS_FOUND]);
  const sending = useUpload(route, setJobId);
  const job = useJob(jobId).data;
  const columns = job?.report?.columns ?? [];
  function take(next: File | null): void {
    setJobId('');
    sending.reset();
    setChoice([next, AS_FOUND]);
  }
  return (
    <WithModel>
      {(model, chooser) => (
        <Card
          title={file ? `${title}: ${file.name}` : title}
          actions={(file ?? jobId) && <button onClick={() => take(null)}>Choose another file</button>}
        >
          <DropZone onFile={take} isHidden={file !== null || jobId !== ''}>
            Your shop’s product export or feed, or CSV, Excel or JSON with a text in each row
          </DropZone>
          {sending.state}
          {jobId && <JobProgress id={jobId}>{children}</JobProgress>}
          {file && (
            <Form
              onSubmit={(values) =>
                sending.mutate({
                  file,
                  parameters: [['model', model], ...ownParameters(values), ...parametersOf(reading)],
                })
              }
            >
              {chooser}
              {fields(columns)}
              <FileOptions
                columns={columns}
                reading={reading}
                onChange={(next) => setChoice([file, next])}
                isNeeded={job?.status === 'FAILED'}
              />
              <button
                className={job?.status === 'SUCCEEDED' ? undefined : 'primary'}
                disabled={!model || sending.isPending || isUnfinished(job)}
              >
                {job ? `${verb} again` : verb}
              </button>
            </Form>
          )}
        </Card>
      )}
    </WithModel>
  );
}
