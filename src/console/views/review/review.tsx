import { useParams } from 'wouter';
import { NotFound, Page, Tabs } from '../../parts/page.js';
import { PartnersFeedback } from './partners-feedback.js';
import { Queue } from './queue.js';

export default function Review() {
  const { tab } = useParams<{ tab?: string }>();
  if (tab !== undefined && tab !== 'feedback') return <NotFound />;
  return (
    <Page
      title="Review"
      lead="Each decision files a listing, and becomes an example for the next version to learn from."
    >
      <Tabs
        label="Review"
        links={{ 'Doubtful listings': '/review', 'Feedback that waits': '/review/feedback' }}
      />
      {tab ? <PartnersFeedback /> : <Queue />}
    </Page>
  );
}
