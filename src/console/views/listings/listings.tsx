import { useParams } from 'wouter';
import { ModelUpload } from '../../files/model-upload.js';
import { Imported } from '../../files/reports.js';
import { Checkbox } from '../../parts/form.js';
import { NotFound, Page, Tabs } from '../../parts/page.js';
import { Reclassify } from './reclassify.js';
import { StoredListings } from './stored-listings.js';

const LINKS = { Browse: '/listings', Import: '/listings/import', Reclassify: '/listings/reclassify' };

export default function Listings() {
  const { tab = '' } = useParams<{ tab?: string }>();
  if (!['', 'import', 'reclassify'].includes(tab)) return <NotFound />;
  return (
    <Page title="Listings" lead="The live items that are stored and filed, from all accounts.">
      <Tabs label="Listings" links={LINKS} />
      {tab === '' && <StoredListings />}
      {tab === 'import' && (
        <ModelUpload
          route="/listings"
          title="Import a file"
          verb="Import"
          fields={() => (
            <Checkbox
              name="published"
              label="Publish them, so that storefronts can read their texts and attributes. Otherwise only new ones are private."
            />
          )}
          parametersOf={(values) => (values.isOn('published') ? [['published', 'true']] : [])}
        >
          {(job) => <Imported job={job} noun="listing" />}
        </ModelUpload>
      )}
      {tab === 'reclassify' && <Reclassify />}
    </Page>
  );
}
