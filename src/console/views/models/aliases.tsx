import { useState } from 'react';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, useAction, useAll } from '../../client/hooks.js';
import { PRODUCTION, referenceTo, type Version } from '../../client/lists.js';
import { Dialog } from '../../parts/dialog.js';
import { Field, Select } from '../../parts/form.js';
import { Badge } from '../../parts/values.js';

const PROMOTE = graphql(`
  mutation Promote($input: PromoteModelInput!) {
    promoteModel(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const ROLL_BACK = graphql(`
  mutation RollBack($input: RollBackModelInput!) {
    rollBackModel(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const ROLLBACKS = graphql(
  `
    query Rollbacks($name: String!, $after: String) {
      models(name: $name, first: 100, after: $after) {
        nodes {
          version
          rollbacks {
            alias
            to {
              version
            }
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

export function Aliases({ aliases }: { aliases: readonly string[] }) {
  return aliases.map((alias) => (
    <Badge key={alias} tone={alias === PRODUCTION ? 'good' : 'accent'}>
      {alias}
    </Badge>
  ));
}

export function Promote({ model }: { model: Version }) {
  const [isOpen, setIsOpen] = useState(false);
  const action = useAction(PROMOTE, () => setIsOpen(false));
  return (
    <>
      {!model.aliases.includes(PRODUCTION) && <button onClick={() => setIsOpen(true)}>Promote…</button>}
      {isOpen && (
        <Dialog
          title={`Promote ${referenceTo(model)}`}
          submit="Promote"
          action={action}
          onSubmit={(values) => action.mutate({ id: model.id, alias: values.text('alias') })}
          onClose={() => setIsOpen(false)}
        >
          <Field label="Alias" hint="Requests for this alias go to this version at once. You can roll back.">
            <input name="alias" defaultValue={PRODUCTION} required />
          </Field>
        </Dialog>
      )}
    </>
  );
}

/** Renders nothing if no alias has an earlier version to go back to. */
export function RollBack({ name }: { name: string }) {
  const current = (useAll(ROLLBACKS, { name }, ({ models }) => models).data ?? [])
    .flatMap(({ version, rollbacks }) =>
      rollbacks.map(({ alias, to }) => ({ alias, version, to: to.version })),
    )
    .sort((a, b) => Number(b.alias === PRODUCTION) - Number(a.alias === PRODUCTION));
  // Fixed while the dialog is open, so that a refetch cannot change what the person agrees to.
  const [offered, setOffered] = useState<typeof current>();
  const close = () => setOffered(undefined);
  const action = useAction(ROLL_BACK, close);
  function rollBack(alias: string): void {
    action.mutate({ name, alias, expectedVersion: offered?.find((each) => each.alias === alias)?.version });
  }
  return (
    <>
      {current.length > 0 && <button onClick={() => setOffered(current)}>Roll back…</button>}
      {offered && (
        <Dialog
          title={`Roll ${name} back`}
          submit="Roll back"
          action={action}
          onSubmit={(values) => rollBack(values.text('alias'))}
          onClose={close}
        >
          <Select
            label="Alias"
            hint="This undoes the alias’s last promotion, at once."
            name="alias"
            options={offered.map(({ alias, version, to }) => [
              alias,
              `${alias}: from version ${version} to ${to}`,
            ])}
          />
        </Dialog>
      )}
    </>
  );
}
