// Changing a document's label, with a way back.
import { useState } from 'react';
import { graphql } from '../../client/graphql.js';
import { useAction } from '../../client/hooks.js';
import { RefileDialog } from '../../parts/action-dialog.js';
import { pathText } from '../../parts/format.js';
import { Undoable } from '../../parts/states.js';
import { byId } from '../../parts/table.js';
import { Excerpt, type Text } from '../../parts/values.js';

export const RELABEL = graphql(`
  mutation RelabelDocument($input: RelabelDocumentInput!) {
    relabelDocument(input: $input) {
      document {
        id
        categories {
          path
        }
      }
      userErrors {
        message
      }
    }
  }
`);

export interface Labelled extends Text {
  readonly id: string;
  readonly categories: readonly { readonly id: string }[];
}

type Relabelled = { readonly id: string; readonly categories: readonly { readonly path: string[] }[] } | null;
export type OnRelabelled = (before: Labelled, after: Relabelled) => void;

/** Replaces the first label only, since that is the one that a single-label model learns. */
export const withFirstLabel = ({ id, categories }: Labelled, categoryId: string) => ({
  id,
  categoryIds: [...new Set([categoryId, ...categories.slice(1).map(byId)])],
});

/** `notice` offers to undo the changes that `note` was told of, the latest first. */
export function useRelabellings() {
  const [changes, setChanges] = useState<readonly { before: Labelled; after: NonNullable<Relabelled> }[]>([]);
  const undo = useAction(RELABEL, () => setChanges(changes.slice(1)));
  const note: OnRelabelled = (before, after) =>
    after && setChanges((earlier) => [{ before, after }, ...earlier]);
  const last = changes.at(0);
  const notice = last && (
    <Undoable
      undo={undo}
      onUndo={() => undo.mutate({ id: last.after.id, categoryIds: last.before.categories.map(byId) })}
    >
      Labelled {last.after.categories.map(({ path }) => pathText(path)).join(' and ')}.{' '}
      <bdi className="muted">{last.before.title ?? last.before.text ?? last.before.description}</bdi>
    </Undoable>
  );
  return { note, notice };
}

export function RefileDocument({
  document,
  taxonomy,
  onDone,
}: {
  document: Labelled;
  taxonomy: string;
  onDone: OnRelabelled;
}) {
  return (
    <RefileDialog
      taxonomy={taxonomy}
      mutation={RELABEL}
      inputOf={({ id }) => withFirstLabel(document, id)}
      onDone={(payload) => onDone(document, payload.document)}
    >
      <Excerpt of={document} />
    </RefileDialog>
  );
}
