import type { ResultOf } from 'gql.tada';
import { useState } from 'react';
import { graphql, type Scope } from '../../client/graphql.js';
import { useAction } from '../../client/hooks.js';
import { useAccounts } from '../../client/lists.js';
import { Dialog } from '../../parts/dialog.js';
import { Checkbox, Field, Collapsible, type FormValues } from '../../parts/form.js';
import { Failure } from '../../parts/states.js';

const CREATE_KEY = graphql(`
  mutation CreateKey($input: CreateApiKeyInput!) {
    createApiKey(input: $input) {
      secret
      warnings
      userErrors {
        message
      }
    }
  }
`);

const SCOPES: Record<Scope, string> = {
  BROWSE: 'Categories and published listings',
  CLASSIFY: 'Suggestions for a text',
  SUBMIT: 'Its own account’s listings',
  ANALYZE: 'Documents, models and experiments',
  MANAGE: 'All the above; import, train and review',
  ADMIN: 'Everything, keys too',
};

const DAY_MS = 86_400_000;

function keyOf(values: FormValues) {
  const days = values.number('days');
  const namesIn = (field: string) => (values.text(field) ? values.text(field).split(/\s*\n\s*/) : undefined);
  return {
    name: values.text('name'),
    scopes: values.all('scopes') as Scope[],
    expiresAt: days === undefined ? undefined : new Date(Date.now() + days * DAY_MS).toISOString(),
    requestsPerMinute: values.number('rate'),
    models: namesIn('models'),
    corpora: namesIn('corpora'),
  };
}

export type CreatedKey = ResultOf<typeof CREATE_KEY>['createApiKey'];

export function NewKey({
  onCreated,
  onClose,
}: {
  onCreated: (key: CreatedKey) => void;
  onClose: () => void;
}) {
  const accounts = useAccounts();
  const [accountName, setAccountName] = useState('');
  const account = accounts.data?.find(
    ({ name }) => name.toLowerCase() === accountName.trim().replace(/\s+/g, ' ').toLowerCase(),
  );
  const create = useAction(CREATE_KEY, (created) => {
    onCreated(created);
    onClose();
  });
  return (
    <Dialog
      title="New key"
      submit="Create"
      action={create}
      onSubmit={(values) => create.mutate({ ...keyOf(values), accountName })}
      onClose={onClose}
    >
      <Field label="Name">
        <input name="name" required />
      </Field>
      <Field
        label="Account"
        hint={
          account
            ? 'The key shares this account’s listings.'
            : 'A new name starts an account. Give each partner its own.'
        }
      >
        <input
          list="accounts"
          value={accountName}
          onChange={({ target }) => setAccountName(target.value)}
          required
        />
      </Field>
      <datalist id="accounts">
        {accounts.data?.map(({ id, name }) => (
          <option key={id} value={name} />
        ))}
      </datalist>
      <Failure error={accounts.error} />
      <fieldset>
        <legend>Scopes</legend>
        {Object.entries(SCOPES).map(([scope, meaning]) => (
          <Checkbox
            key={scope}
            name="scopes"
            value={scope}
            label={
              <>
                {scope} <span className="muted">{meaning}</span>
              </>
            }
          />
        ))}
      </fieldset>
      <Collapsible title="Limits">
        <div className="fields">
          <Field label="Days until it expires">
            <input name="days" type="number" min={1} max={36_500} />
          </Field>
          <Field label="Requests a minute">
            <input name="rate" type="number" min={0} />
          </Field>
          <Field label="Only these models" hint="One name a line">
            <textarea name="models" rows={2} />
          </Field>
          <Field label="Only these corpora" hint="One name a line">
            <textarea name="corpora" rows={2} />
          </Field>
        </div>
      </Collapsible>
    </Dialog>
  );
}
