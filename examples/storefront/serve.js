// Serves the page on loopback, and passes its requests on to Pigeonhole, so that the demo needs no CORS setting.
import { createReadStream } from 'node:fs';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { graphql, key, url } from '../client.js';

const FILES = { '/': ['index.html', 'text/html'], '/page.js': ['page.js', 'text/javascript'] };

async function forward(request, response) {
  const headers = { authorization: request.headers.authorization ?? '', 'content-type': 'application/json' };
  const answer = await fetch(new URL('/graphql', url), {
    method: 'POST',
    headers,
    body: await buffer(request),
  });
  response.writeHead(answer.status, { 'content-type': 'application/json' }).end(await answer.text());
}

// Ends with advice if the key is missing or wrong, or no server answers.
await graphql('{ viewer { scopes } }');

const server = createServer((request, response) => {
  if (request.url === '/graphql') return forward(request, response).catch(() => response.destroy());
  if (!Object.hasOwn(FILES, request.url)) return response.writeHead(404).end();
  const [name, type] = FILES[request.url];
  createReadStream(new URL(name, import.meta.url)).pipe(response.writeHead(200, { 'content-type': type }));
}).listen(0, '127.0.0.1', () => console.log(`Open http://127.0.0.1:${server.address().port}/#key=${key}`));
