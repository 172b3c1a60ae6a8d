import { useState } from 'react';
import { graphql } from '../../client/graphql.js';
import { useAction } from '../../client/hooks.js';
import { CategoryPicker, isOutside, type PickedCategory } from '../../parts/category-picker.js';
import { Dialog } from '../../parts/dialog.js';
import { Checkbox, Field } from '../../parts/form.js';
import { pathText } from '../../parts/format.js';
import { Failure } from '../../parts/states.js';
import type { ChosenCategory } from './chosen-category.js';

const RENAME = graphql(`
  mutation Rename($input: RenameCategoryInput!) {
    renameCategory(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const MOVE = graphql(`
  mutation Move($input: MoveCategoryInput!) {
    moveCategory(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const MERGE = graphql(`
  mutation Merge($input: MergeCategoryInput!) {
    mergeCategory(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const RETIRE = graphql(`
  mutation Retire($input: RetireCategoryInput!) {
    retireCategory(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const RESTORE = graphql(`
  mutation Restore($input: RestoreCategoryInput!) {
    restoreCategory(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const DESCRIBE = graphql(`
  mutation DescribeCategory($input: DescribeCategoryInput!) {
    describeCategory(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

type ChangeProps = ChosenCategory & { readonly onClose: () => void };

function Rename({ category: { id, name }, onClose }: ChangeProps) {
  const action = useAction(RENAME, onClose);
  return (
    <Dialog
      title={`Rename ${name}`}
      submit="Rename"
      action={action}
      onSubmit={(values) => action.mutate({ id, name: values.text('name') })}
      onClose={onClose}
    >
      <Field label="New name" hint="Models answer with the new name at once, and old links keep working.">
        <input name="name" defaultValue={name} required />
      </Field>
    </Dialog>
  );
}

function Move({ taxonomy, category: { id, name }, onClose }: ChangeProps) {
  const action = useAction(MOVE, onClose);
  const [parent, setParent] = useState<PickedCategory | null>(null);
  const [isToTop, setIsToTop] = useState(false);
  return (
    <Dialog
      title={`Move ${name}`}
      submit="Move"
      isIncomplete={!parent && !isToTop}
      action={action}
      onSubmit={() => action.mutate({ id, parentId: parent?.id ?? null })}
      onClose={onClose}
    >
      <p>Its documents, listings and children go along.</p>
      {!isToTop && (
        <CategoryPicker
          label="New parent"
          taxonomy={taxonomy.name}
          accepts={isOutside(id)}
          onPick={setParent}
        />
      )}
      <Checkbox
        label="Move it to the top level"
        checked={isToTop}
        onChange={({ target }) => {
          setIsToTop(target.checked);
          setParent(null);
        }}
      />
    </Dialog>
  );
}

function Merge({ taxonomy, category: { id, name, path }, onClose }: ChangeProps) {
  const action = useAction(MERGE, onClose);
  const [successor, setSuccessor] = useState<PickedCategory | null>(null);
  return (
    <Dialog
      title={`Merge ${name}`}
      submit="Merge for good"
      isDangerous
      isIncomplete={!successor}
      action={action}
      onSubmit={() => successor && action.mutate({ id, intoId: successor.id })}
      onClose={onClose}
    >
      <p>Its documents, listings and children go to another category. This cannot be undone.</p>
      <CategoryPicker
        label="Merge into"
        taxonomy={taxonomy.name}
        accepts={isOutside(id)}
        onPick={setSuccessor}
      />
      {successor && (
        <p className="notice warning">
          {pathText(path)} becomes part of <strong>{pathText(successor.path)}</strong>.
        </p>
      )}
    </Dialog>
  );
}

function Retire({ category: { id, name }, onClose }: ChangeProps) {
  const action = useAction(RETIRE, onClose);
  return (
    <Dialog
      title={`Retire ${name}`}
      submit="Retire"
      isDangerous
      action={action}
      onSubmit={() => action.mutate({ id })}
      onClose={onClose}
    >
      <p>
        Models stop choosing it and all that lies below it. Its listings go to the head of the review queue.
        You can restore it later.
      </p>
    </Dialog>
  );
}

function Describe({ category: { id, name, description, synonyms }, onClose }: ChangeProps) {
  const action = useAction(DESCRIBE, onClose);
  return (
    <Dialog
      title={`Describe ${name}`}
      submit="Save"
      action={action}
      onSubmit={(values) =>
        action.mutate({
          id,
          description: values.text('description'),
          synonyms: values
            .text('synonyms')
            .split('\n')
            .filter((line) => line.trim()),
        })
      }
      onClose={onClose}
    >
      <p>A model that answers by name reads these at once, with no retraining.</p>
      <Field label="What belongs here">
        <textarea name="description" rows={2} defaultValue={description ?? ''} />
      </Field>
      <Field label="Other names" hint="One a line">
        <textarea name="synonyms" rows={3} defaultValue={synonyms.join('\n')} />
      </Field>
    </Dialog>
  );
}

const CHANGES = { Rename, Describe, Move, Merge, Retire };

export function Changes(chosen: ChosenCategory) {
  const [open, setOpen] = useState<keyof typeof CHANGES>();
  const restore = useAction(RESTORE);
  const { id, retired } = chosen.category;
  const Change = open && CHANGES[open];
  return (
    <>
      <div className="actions">
        {(Object.keys(CHANGES) as (keyof typeof CHANGES)[]).map((name) =>
          name === 'Retire' && retired ? (
            <button key={name} disabled={restore.isPending} onClick={() => restore.mutate({ id })}>
              Restore
            </button>
          ) : (
            <button key={name} onClick={() => setOpen(name)}>
              {name}…
            </button>
          ),
        )}
      </div>
      <Failure error={restore.error} />
      {Change && <Change {...chosen} onClose={() => setOpen(undefined)} />}
    </>
  );
}
