import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { upload } from '../client/http.js';
import { Progress } from '../parts/jobs.js';
import { Failure } from '../parts/states.js';

export interface Upload {
  readonly file: File;
  readonly parameters: readonly string[][];
}

/** Its `data` is the id of the job that reads the file, and `state` shows the progress or the error. */
export function useUpload(route: string, onSuccess?: (jobId: string) => void) {
  const [share, setShare] = useState(0);
  const sending = useMutation({
    mutationFn: ({ file, parameters }: Upload) => upload(route, parameters, file, setShare),
    onSuccess,
  });
  const state = sending.isPending ? (
    <Progress label="Uploading" share={share} />
  ) : (
    <Failure error={sending.error} />
  );
  return { ...sending, state };
}
