import { useState } from 'react';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { ActionDialog } from '../../parts/action-dialog.js';
import { Checkbox, Field } from '../../parts/form.js';
import { sentenceCase } from '../../parts/format.js';
import { Card, Page } from '../../parts/page.js';
import { Secret } from '../../parts/secret.js';
import { Paged } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { Deliveries } from './deliveries.js';

const WEBHOOKS = graphql(
  `
    query Webhooks($mayManage: Boolean!, $after: String) {
      webhooks(after: $after) {
        totalCount
        nodes {
          id
          url
          events
          isStaff
          account @include(if: $mayManage) {
            name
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

const CREATE = graphql(`
  mutation CreateWebhook($input: CreateWebhookInput!) {
    createWebhook(input: $input) {
      secret
      userErrors {
        message
      }
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteWebhook($input: DeleteWebhookInput!) {
    deleteWebhook(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

type WebhookEvent = ReturnType<typeof graphql.scalar<'WebhookEvent'>>;

const EVENTS: readonly WebhookEvent[] = ['JOB_FINISHED', 'LISTING_REFILED', 'FEEDBACK_DECIDED'];
const STAFF_EVENTS: readonly WebhookEvent[] = ['MODEL_PROMOTED', 'DRIFT_WARNING'];

export default function Webhooks() {
  const mayManage = useMay('MANAGE');
  const query = usePages(WEBHOOKS, { mayManage }, ({ webhooks }) => webhooks);
  const [secret, setSecret] = useState<string | null>(null);
  return (
    <Page
      title="Webhooks"
      lead="Tell another system when something happens here."
      actions={
        <ActionDialog
          verb="Add a webhook"
          title="New webhook"
          mutation={CREATE}
          inputOf={(values) => ({ url: values.text('url'), events: values.all('events') as WebhookEvent[] })}
          onDone={(payload) => setSecret(payload.secret)}
        >
          <Field
            label="Address"
            hint={mayManage ? 'It gets the events of all accounts.' : 'It gets your own account’s events.'}
          >
            <input name="url" type="url" placeholder="https://" required />
          </Field>
          <fieldset>
            <legend>Events</legend>
            {[...EVENTS, ...(mayManage ? STAFF_EVENTS : [])].map((event) => (
              <Checkbox key={event} name="events" value={event} label={sentenceCase(event)} />
            ))}
          </fieldset>
        </ActionDialog>
      }
    >
      <Secret label="The signing secret" secret={secret} />
      <Card title="Registered addresses">
        <Paged query={query} empty="There is no webhook yet.">
          {(webhooks) => (
            <Table
              label="Webhooks"
              rows={webhooks}
              keyOf={byId}
              columns={[
                { title: 'Address', kind: 'text', cell: ({ url }) => url },
                { title: 'Events', cell: ({ events }) => events.map(sentenceCase).join(', ') },
                mayManage && {
                  title: 'For',
                  cell: ({ isStaff, account }) => (isStaff ? 'All accounts' : account?.name),
                },
                {
                  title: 'Actions',
                  kind: 'controls',
                  cell: ({ id, url }) => (
                    <ActionDialog
                      verb="Delete"
                      title="Delete the webhook"
                      isDangerous
                      mutation={DELETE}
                      inputOf={() => ({ id })}
                    >
                      <p>{url} gets nothing more, not even the deliveries that still wait.</p>
                    </ActionDialog>
                  ),
                },
              ]}
            />
          )}
        </Paged>
      </Card>
      <Deliveries />
    </Page>
  );
}
