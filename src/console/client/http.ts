import type { TadaDocumentNode } from 'gql.tada';
import { print } from 'graphql';
import { currentKey } from './key.js';

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

interface Answer {
  readonly errors?: readonly { readonly message: string; readonly extensions?: { readonly code?: string } }[];
}

/** How GraphQL opens its refusal of a typed setting, in words that mean nothing to the user. */
const ABOUT_VARIABLE = /^Variable "\$\w+" got invalid value .*; /s;

const unreachable = (): ApiError => new ApiError('The server cannot be reached.', 'UNAVAILABLE');
const authorization = (): string => `Bearer ${currentKey()}`;

/** A proxy may answer in the server's place, and not in JSON. */
function errorOf(answer: Answer | null, status: number): ApiError {
  const first = answer?.errors?.at(0);
  return new ApiError(
    first?.message.replace(ABOUT_VARIABLE, '') ?? `The server answered with status ${status}.`,
    first?.extensions?.code,
  );
}

const answerOf = <Body>(response: Response) =>
  response.json().catch(() => null) as Promise<(Answer & Body) | null>;

function send(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { authorization: authorization(), 'content-type': 'application/json' };
  return fetch(path, { ...init, headers }).catch(() => Promise.reject(unreachable()));
}

export async function request<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const body = JSON.stringify({ query: print(document), variables });
  const response = await send('/graphql', { method: 'POST', body });
  const answer = await answerOf<{ data?: Data }>(response);
  if (!answer?.data || answer.errors) throw errorOf(answer, response.status);
  return answer.data;
}

/** Gives the id of the job that reads the file. Unlike `fetch`, XMLHttpRequest tells how much has been sent. */
export function upload(path: string, file: File, onProgress: (share: number) => void): Promise<string> {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open('POST', path);
    sending.setRequestHeader('authorization', authorization());
    sending.responseType = 'json';
    sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    sending.onerror = () =>
      reject(
        new ApiError('The file could not be sent. It has changed or is too large, or the server is away.'),
      );
    sending.onload = () => {
      const answer = sending.response as (Answer & { jobId?: string }) | null;
      if (answer?.jobId) resolve(answer.jobId);
      else reject(errorOf(answer, sending.status));
    };
    sending.send(file);
  });
}

/** A plain link could not carry the key. */
export async function download(path: string): Promise<void> {
  const response = await send(path);
  if (!response.ok) throw errorOf(await answerOf(response), response.status);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? '';
  link.click();
  URL.revokeObjectURL(link.href);
}
