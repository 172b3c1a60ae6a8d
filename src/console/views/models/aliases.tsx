import { useState } from 'react';
import { graphql } from '../../client/graphql.js';
import { useAction } from '../../client/hooks.js';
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

export function RollBack({ name, aliases }: { name: string; aliases: readonly string[] }) {
  const [isOpen, setIsOpen] = useState(false);
  const action = useAction(ROLL_BACK, () => setIsOpen(false));
  const productionFirst = aliases.toSorted((a, b) => Number(b === PRODUCTION) - Number(a === PRODUCTION));
  return (
    <>
      <button onClick={() => setIsOpen(true)}>Roll back…</button>
      {isOpen && (
        <Dialog
          title={`Roll ${name} back`}
          submit="Roll back"
          action={action}
          onSubmit={(values) => action.mutate({ name, alias: values.text('alias') })}
          onClose={() => setIsOpen(false)}
        >
          <Select
            label="Alias"
            hint="It returns to the version that it had before its last promotion."
            name="alias"
            options={productionFirst.map((alias) => [alias, alias])}
          />
        </Dialog>
      )}
    </>
  );
}
