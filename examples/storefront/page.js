// A storefront with search, filters and sorting. Listings are other people's text, so they are only ever set as text.
const TAXONOMY = 'demo';
const FACETS = ['condition', 'brand'];
const SORTS = {
  newest: { direction: 'DESC' },
  cheapest: { attribute: 'price', direction: 'ASC' },
  dearest: { attribute: 'price', direction: 'DESC' },
};
const TYPING_PAUSE_MS = 150;

const SEARCH = `query ($taxonomyId: ID!, $categoryId: ID, $query: String, $filters: [AttributeFilter!], $sort: ListingSort, $after: String) {
  searchListings(taxonomyId: $taxonomyId, categoryId: $categoryId, query: $query, filters: $filters, sort: $sort, first: 12, after: $after) {
    totalCount
    correctedQuery
    nodes { title description attributes category { name } }
    pageInfo { hasNextPage endCursor }
    categoryCounts { category { ...Place } count }
    suggestedCategories { category { ...Place } }
    ${FACETS.map((name) => `${name}: attributeCounts(attribute: "${name}", ignoreOwnFilter: true) { value count }`).join('\n')}
  }
}
fragment Place on Category { id name ancestors { id name } }`;

// A real page has its own key, with the scopes BROWSE and CLASSIFY, written into it.
const key = new URLSearchParams(location.hash.slice(1)).get('key');
const form = document.querySelector('form');
const money = new Intl.NumberFormat('en', {
  style: 'currency',
  currency: 'EUR',
  trailingZeroDisplay: 'stripIfInteger',
});
const part = (id) => document.getElementById(id);

/** The open category and its ancestors, from the top level down. */
let trail = [];
let taxonomyId, running, typing;

async function graphql(query, variables, signal) {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const response = await fetch('/graphql', {
    method: 'POST',
    headers,
    body: JSON.stringify({ query, variables }),
    signal,
  });
  const { data, errors } = await response.json();
  if (errors) throw new Error(errors[0].message);
  return data;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function linkTo(newTrail, text, query = form.query.value) {
  function open(event) {
    event.preventDefault();
    [trail, form.query.value] = [newTrail, query];
    search();
  }
  return element('a', { href: location.href, onclick: open }, text);
}

const trailOf = (category) => [...category.ancestors, category];

function card({ title, description, attributes, category }) {
  const price =
    typeof attributes?.price === 'number' ? money.format(attributes.price) : (attributes?.price ?? '');
  return element(
    'article',
    {},
    element('h2', {}, title ?? ''),
    element('p', {}, element('strong', {}, price)),
    element('p', {}, description ?? ''),
    element('small', {}, category?.name ?? ''),
  );
}

/** A ticked value stays in the list, also when nothing has it any more. */
function showFacet(name, counts, ticked) {
  const missing = ticked
    .filter((value) => !counts.some((each) => each.value === value))
    .map((value) => ({ value, count: 0 }));
  const focused = document.activeElement.name === name && document.activeElement.value;
  part(name).replaceChildren(
    ...[...counts, ...missing].map(({ value, count }) =>
      element(
        'label',
        {},
        element('input', { type: 'checkbox', name, value, checked: ticked.includes(value) }),
        ` ${value} (${count})`,
      ),
    ),
  );
  [...part(name).querySelectorAll('input')].find(({ value }) => value === focused)?.focus();
}

function show(found, values, isMore) {
  const { totalCount, correctedQuery, nodes, pageInfo, categoryCounts, suggestedCategories } = found;
  part('listings')[isMore ? 'append' : 'replaceChildren'](...nodes.map(card));
  Object.assign(part('more'), { hidden: !pageInfo.hasNextPage, onclick: () => search(pageInfo.endCursor) });
  part('status').textContent = `${totalCount} found${correctedQuery ? ` for “${correctedQuery}”` : ''}`;
  part('breadcrumb').replaceChildren(
    linkTo([], 'All'),
    ...trail.map(({ name }, at) => linkTo(trail.slice(0, at + 1), name)),
  );
  part('categories').replaceChildren(
    ...categoryCounts.map(({ category, count }) => linkTo(trailOf(category), `${category.name} (${count})`)),
  );
  const suggested = suggestedCategories.map(({ category }) => linkTo(trailOf(category), category.name, ''));
  part('suggested').replaceChildren(...(suggested.length > 0 ? ['Browse:', ...suggested] : []));
  for (const name of FACETS) showFacet(name, found[name], values.getAll(name));
}

async function search(after) {
  running?.abort();
  const { signal } = (running = new AbortController());
  const values = new FormData(form);
  const number = (name) => (values.get(name) === '' ? null : Number(values.get(name)));
  const filters = [
    { attribute: 'price', min: number('min'), max: number('max') },
    ...FACETS.map((attribute) => ({ attribute, values: values.getAll(attribute) })),
  ];
  try {
    taxonomyId ??= (await graphql(`{ taxonomy(name: "${TAXONOMY}") { id } }`)).taxonomy?.id;
    const variables = {
      taxonomyId,
      categoryId: trail.at(-1)?.id,
      query: values.get('query'),
      filters,
      sort: SORTS[values.get('sort')],
      after,
    };
    show((await graphql(SEARCH, variables, signal)).searchListings, values, after !== undefined);
  } catch (error) {
    if (!signal.aborted) part('status').textContent = error.message;
  }
}

form.onsubmit = (event) => event.preventDefault();
form.oninput = () => {
  running?.abort();
  clearTimeout(typing);
  typing = setTimeout(() => search(), TYPING_PAUSE_MS);
};
search();
