// node examples/storefront.js [SLUG]
// Prints a menu and a category's page, and then suggests categories while a seller types.
import { breadcrumb, fail, graphql, percent } from './client.js';

const PAGE = `
  query Page($slug: String!) {
    taxonomy(name: "demo") {
      roots { nodes { name slug listingCount } }
      category(slug: $slug) {
        path
        children { nodes { name slug listingCount } }
        listings(first: 5) { nodes { title metadata } }
      }
    }
  }`;

const SUGGEST = `
  query Suggest($title: String!) {
    classify(model: "demo", title: $title, top: 2) {
      suggestions { probability category { path } }
    }
  }`;

function printLinks({ nodes }) {
  for (const { name, slug, listingCount } of nodes) console.log(`  ${name} (${listingCount})  /${slug}`);
}

const slug = process.argv[2] ?? 'vehicles';
const { taxonomy } = await graphql(PAGE, { slug });
if (!taxonomy?.category) fail(`The taxonomy "demo" has no category with the slug "${slug}".`);

console.log('Menu');
printLinks(taxonomy.roots);

console.log(`\n${breadcrumb(taxonomy.category)}`);
printLinks(taxonomy.category.children);
for (const { title, metadata } of taxonomy.category.listings.nodes)
  console.log(`  * ${title}${metadata?.price ? `, €${metadata.price}` : ''}`);

console.log('\nA seller types');
for (const title of ['Elec', 'Electric gui', 'Electric guitar with amp']) {
  const { suggestions } = (await graphql(SUGGEST, { title })).classify;
  const shown = suggestions.map(
    ({ category, probability }) => `${breadcrumb(category)} ${percent(probability)}`,
  );
  console.log(`  "${title}": ${shown.join(', ')}`);
}
