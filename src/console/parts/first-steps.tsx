import { Link } from 'wouter';
import { useMay } from '../client/viewer.js';
import { Card } from './page.js';
import { Empty } from './states.js';

/** Stands in for any view that needs a model, until there is one. */
export function FirstSteps() {
  if (!useMay('MANAGE'))
    return <Empty>There is no model yet. Training one needs a key with the scope MANAGE.</Empty>;
  return (
    <>
      <p className="notice accent">There is no model yet. Start from what you have.</p>
      <div className="columns">
        <Card
          title="Listings that have their categories"
          lead="A shop’s export, or any file with a text and a category in each row."
        >
          <Link className="button primary" href="/corpora">
            Import a file, and train one.
          </Link>
        </Card>
        <Card
          title="Only a list of categories"
          lead="Such as Google’s or Shopify’s taxonomy. A model can start from their names, with no labels."
        >
          <Link className="button primary" href="/taxonomies">
            Import a taxonomy.
          </Link>
        </Card>
      </div>
    </>
  );
}
