import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, useAction, usePages } from '../../client/hooks.js';
import { Collapsible } from '../../parts/form.js';
import { moment, sentenceCase } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Failure, Paged } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { Badge } from '../../parts/values.js';

const DELIVERIES = graphql(
  `
    query Deliveries($after: String) {
      webhookDeliveries(first: 25, after: $after) {
        nodes {
          id
          event
          status
          error
          body
          createdAt
          nextAttemptAt
          webhook {
            url
          }
        }
        pageInfo {
          ...NextPage
        }
      }
    }
  `,
  [NEXT_PAGE],
);

const RESEND = graphql(`
  mutation ResendWebhookDelivery($input: ResendWebhookDeliveryInput!) {
    resendWebhookDelivery(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const TONES = { PENDING: 'accent', DELIVERED: 'good', FAILED: 'bad' } as const;

function Resend({ id }: { id: string }) {
  const resend = useAction(RESEND);
  return (
    <>
      <button disabled={resend.isPending} onClick={() => resend.mutate({ id })}>
        Send again
      </button>
      <Failure error={resend.error} />
    </>
  );
}

export function Deliveries() {
  const query = usePages(DELIVERIES, {}, ({ webhookDeliveries }) => webhookDeliveries, { isShared: true });
  return (
    <Card title="Deliveries" lead="Of the last 30 days, newest first.">
      <Paged query={query} empty="Nothing has been sent.">
        {(deliveries) => (
          <Table
            label="Deliveries"
            rows={deliveries}
            keyOf={byId}
            columns={[
              {
                title: 'Event',
                kind: 'text',
                cell: ({ event, body, webhook }) => (
                  <>
                    {sentenceCase(event)}
                    <small>{webhook.url}</small>
                    <Collapsible title="What was sent">
                      <code>{body}</code>
                    </Collapsible>
                  </>
                ),
              },
              {
                title: 'Status',
                cell: ({ status, error, nextAttemptAt }) => (
                  <>
                    <Badge tone={TONES[status]}>{sentenceCase(status)}</Badge>
                    {error && (
                      <small>
                        {error} {nextAttemptAt && `Next try: ${moment(nextAttemptAt)}.`}
                      </small>
                    )}
                  </>
                ),
              },
              { title: 'When', kind: 'number', cell: ({ createdAt }) => moment(createdAt) },
              { title: 'Actions', kind: 'controls', cell: ({ id }) => <Resend id={id} /> },
            ]}
          />
        )}
      </Paged>
    </Card>
  );
}
