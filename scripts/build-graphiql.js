// Renders GraphiQL once, as one page that loads nothing else, so that the package need not depend on it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { renderGraphiQL } from '@graphql-yoga/render-graphiql';
import { projectRoot } from './run-node.js';

const DEFAULT_QUERY = `# Every request needs a key, under Headers below.
# The model "demo" comes with \`pigeonhole serve --demo\`.
{
  classify(model: "demo", text: "Mountain bike, 21 gears, new tyres") {
    category { path }
    probability
    suggestions { category { path } probability }
  }
}
`;

/** Runs in the browser. A link may carry a key after `#key=`, which browsers never send to a server. */
function headersWithKey({ location, history, sessionStorage }) {
  const linked = new URLSearchParams(location.hash.slice(1)).get('key');
  if (linked) {
    sessionStorage.setItem('pigeonhole:key', linked);
    history.replaceState(null, '', location.pathname + location.search);
  }
  const key = sessionStorage.getItem('pigeonhole:key') ?? 'YOUR_KEY';
  return JSON.stringify({ Authorization: `Bearer ${key}` }, null, 2);
}

const PLACEHOLDER = 'PIGEONHOLE_HEADERS';
const page = renderGraphiQL({
  title: 'Pigeonhole',
  defaultQuery: DEFAULT_QUERY,
  headers: PLACEHOLDER,
  defaultHeaders: PLACEHOLDER,
  defaultEditorToolsVisibility: 'headers',
}).replaceAll(`"${PLACEHOLDER}"`, () => `(${headersWithKey})(window)`);
writeFileSync(join(projectRoot, 'dist/api/http/graphiql.html'), page.trim());
