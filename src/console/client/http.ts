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

interface ResponseBody {
  readonly errors?: readonly { readonly message: string; readonly extensions?: { readonly code?: string } }[];
}

/** The prefix of GraphQL's message for an invalid variable. It means nothing to the user, so it is removed. */
const ABOUT_VARIABLE = /^Variable "\$\w+" got invalid value .*; /s;

const unreachable = (): ApiError => new ApiError('The server cannot be reached.', 'UNAVAILABLE');
const authorization = (): string => `Bearer ${currentKey()}`;

/** `body` is null if the response was not JSON, as when a proxy answers in the server's place. */
function errorOf(body: ResponseBody | null, status: number): ApiError {
  const first = body?.errors?.at(0);
  return new ApiError(
    first?.message.replace(ABOUT_VARIABLE, '') ?? `The server answered with status ${status}.`,
    first?.extensions?.code,
  );
}

const bodyOf = <Body>(response: Response) =>
  response.json().catch(() => null) as Promise<(ResponseBody & Body) | null>;

function send(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { authorization: authorization(), 'content-type': 'application/json' };
  return fetch(path, { ...init, headers }).catch(() => Promise.reject(unreachable()));
}

export async function request<Data, Variables>(
  document: TadaDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const json = JSON.stringify({ query: print(document), variables });
  const response = await send('/graphql', { method: 'POST', body: json });
  const body = await bodyOf<{ data?: Data }>(response);
  if (!body?.data || body.errors) throw errorOf(body, response.status);
  return body.data;
}

/** Returns the id of the job that reads the file. Uses XMLHttpRequest because `fetch` reports no upload progress. */
export function upload(
  route: string,
  parameters: readonly string[][],
  file: File,
  onProgress: (share: number) => void,
): Promise<string> {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open(
      'POST',
      `${route}?${new URLSearchParams([...parameters, ['file-name', file.name]]).toString()}`,
    );
    sending.setRequestHeader('authorization', authorization());
    sending.responseType = 'json';
    sending.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    sending.onerror = () =>
      reject(
        new ApiError(
          'The file could not be sent. It has changed or is too large, or the server cannot be reached.',
        ),
      );
    sending.onload = () => {
      const body = sending.response as (ResponseBody & { jobId?: string }) | null;
      if (body?.jobId) resolve(body.jobId);
      else reject(errorOf(body, sending.status));
    };
    sending.send(file);
  });
}

/** Downloads through `fetch`, because a plain link cannot send the Authorization header. */
export async function download(path: string, name?: string | null): Promise<void> {
  const response = await send(path);
  if (!response.ok) throw errorOf(await bodyOf(response), response.status);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download =
    name ?? /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? '';
  link.click();
  URL.revokeObjectURL(link.href);
}
