import { useParams } from 'wouter';
import { TaxonomySelect } from '../../parts/choosers.js';
import { Select } from '../../parts/form.js';
import { NotFound, Page, Tabs } from '../../parts/page.js';
import { useParameter } from '../../parts/url-state.js';
import { PartnersFeedback } from './partners-feedback.js';
import { Queue } from './queue.js';

const CEILINGS = [
  ['', 'Any'],
  ['0.9', 'Up to 90%'],
  ['0.8', 'Up to 80%'],
  ['0.5', 'Up to 50%'],
] as const;

export default function Review() {
  const [ceiling, setCeiling] = useParameter('maxProbability');
  const [taxonomyId, setTaxonomyId] = useParameter('taxonomy');
  const { tab } = useParams<{ tab?: string }>();
  if (tab !== undefined && tab !== 'feedback') return <NotFound />;
  return (
    <Page
      title="Review"
      lead="Each decision files a listing, and becomes an example for the next version to learn from."
      actions={
        !tab && (
          <>
            <TaxonomySelect value={taxonomyId} onChange={setTaxonomyId} />
            <Select label="Probability" options={CEILINGS} value={ceiling} onChange={setCeiling} />
          </>
        )
      }
    >
      <Tabs
        label="Review"
        links={{ 'Undecided listings': '/review', 'Pending feedback': '/review/feedback' }}
      />
      {tab ? (
        <PartnersFeedback />
      ) : (
        <Queue maxProbability={ceiling ? Number(ceiling) : null} taxonomyId={taxonomyId || null} />
      )}
    </Page>
  );
}
