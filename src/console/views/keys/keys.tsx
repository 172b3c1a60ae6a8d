import type { ResultOf } from 'gql.tada';
import { useState } from 'react';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, useAction, usePages } from '../../client/hooks.js';
import { currentKey } from '../../client/key.js';
import { Dialog } from '../../parts/dialog.js';
import { moment } from '../../parts/format.js';
import { Card, Page } from '../../parts/page.js';
import { Secret } from '../../parts/secret.js';
import { Paged, Warnings } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { Badge } from '../../parts/values.js';
import { NewKey, type CreatedKey } from './new-key.js';

const KEYS = graphql(
  `
    query Keys($after: String) {
      apiKeys(after: $after) {
        totalCount
        nodes {
          id
          name
          hint
          scopes
          expiresAt
          revokedAt
          limits {
            models
            corpora
          }
          account {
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

const REVOKE = graphql(`
  mutation Revoke($input: RevokeApiKeyInput!) {
    revokeApiKey(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

type Key = ResultOf<typeof KEYS>['apiKeys']['nodes'][number];

const hasExpired = ({ expiresAt }: Key): boolean => expiresAt !== null && Date.parse(expiresAt) <= Date.now();

function State({ of: key }: { of: Key }) {
  if (key.revokedAt) return <Badge>Revoked</Badge>;
  if (hasExpired(key)) return <Badge>Expired</Badge>;
  return (
    <>
      <Badge tone="good">Active</Badge>
      {key.expiresAt && <small>Until {moment(key.expiresAt)}</small>}
    </>
  );
}

function Reach({ of: { scopes, limits } }: { of: Key }) {
  return (
    <>
      {scopes.join(', ')}
      {limits && <small>Only {[...new Set([...limits.models, ...limits.corpora])].join(', ')}</small>}
    </>
  );
}

function Revoke({ of: { id, name, hint }, onClose }: { of: Key; onClose: () => void }) {
  const action = useAction(REVOKE, onClose);
  return (
    <Dialog
      title={`Revoke ${name}`}
      submit="Revoke"
      isDangerous
      action={action}
      onSubmit={() => action.mutate({ id })}
      onClose={onClose}
    >
      <p>
        Whatever uses this key is refused from now on. This cannot be undone.{' '}
        {currentKey()?.endsWith(hint) && <strong>You are signed in with it.</strong>}
      </p>
    </Dialog>
  );
}

export default function Keys() {
  const query = usePages(KEYS, {}, ({ apiKeys }) => apiKeys);
  const [isCreating, setIsCreating] = useState(false);
  const [created, setCreated] = useState<CreatedKey>();
  const [revoking, setRevoking] = useState<Key>();
  return (
    <Page
      title="Keys"
      lead="Give each storefront, analyst and partner a key with only the scopes that it needs."
      actions={
        <button className="primary" onClick={() => setIsCreating(true)}>
          New key…
        </button>
      }
    >
      <Secret label="The new key" secret={created?.secret} />
      <Warnings messages={created?.warnings ?? []} />
      <Card title="Stored keys">
        <Paged query={query} empty="No key is stored. The one in the server’s environment is not listed.">
          {(keys) => (
            <Table
              label="Keys"
              rows={keys}
              keyOf={byId}
              columns={[
                { title: 'Name', cell: ({ name }) => name },
                { title: 'Ends in', cell: ({ hint }) => <code>{hint}</code> },
                { title: 'Account', cell: ({ account }) => account.name },
                { title: 'Scopes', cell: (key) => <Reach of={key} /> },
                { title: 'State', cell: (key) => <State of={key} /> },
                {
                  title: 'Actions',
                  kind: 'controls',
                  cell: (key) =>
                    !key.revokedAt &&
                    !hasExpired(key) && <button onClick={() => setRevoking(key)}>Revoke…</button>,
                },
              ]}
            />
          )}
        </Paged>
      </Card>
      {isCreating && <NewKey onCreated={setCreated} onClose={() => setIsCreating(false)} />}
      {revoking && <Revoke of={revoking} onClose={() => setRevoking(undefined)} />}
    </Page>
  );
}
