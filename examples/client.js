// A minimal GraphQL client and two formatting functions, shared by the examples.
import { setTimeout as sleep } from 'node:timers/promises';

export const url = process.env.PIGEONHOLE_URL ?? 'http://127.0.0.1:4000';
export const key = process.env.PIGEONHOLE_KEY;

const BUSY_STATUSES = [429, 503];

export function fail(message) {
  console.error(message);
  process.exit(1);
}

export async function graphql(query, variables, retries = 5) {
  if (!key) fail('Set PIGEONHOLE_KEY to an API key, such as the one that `npm start` prints.');
  const response = await fetch(new URL('/graphql', url), {
    method: 'POST',
    headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    body: JSON.stringify({ query, variables }),
  }).catch(() => fail(`No server answers at ${url}. Run \`npm start\`, or set PIGEONHOLE_URL.`));
  if (BUSY_STATUSES.includes(response.status) && retries > 0) {
    await sleep(1000 * Number(response.headers.get('retry-after') ?? 1));
    return graphql(query, variables, retries - 1);
  }
  const { data, errors } = await response.json();
  if (errors) fail(errors[0].message);
  return data;
}

export const percent = (share) => (share > 0.999 ? '>99.9%' : `${(100 * share).toFixed(1)}%`);
export const breadcrumb = ({ path }) => path.join(' > ');
