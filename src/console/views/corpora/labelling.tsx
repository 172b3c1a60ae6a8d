// Asks for the labels that teach the most, a few documents at a time.
import type { ResultOf } from 'gql.tada';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { act } from '../../client/hooks.js';
import { kept, useKept } from '../../client/kept.js';
import type { PickedCategory } from '../../parts/category-picker.js';
import { Choices, ONCE, WholeText } from '../../parts/choices.js';
import { Checkbox } from '../../parts/form.js';
import { counted, pathText } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Empty, Failure, Waiting } from '../../parts/states.js';
import { EncoderSelect } from '../../parts/training-settings.js';
import { useParameter } from '../../parts/url-state.js';
import { RELABEL } from './relabel.js';

const PICK = graphql(`
  mutation PickDocuments($input: PickDocumentsInput!) {
    pickDocuments(input: $input) {
      picks {
        document {
          id
          title
          text
          description
        }
        suggestions {
          probability
          category {
            id
            path
            retired
            assignable
          }
        }
      }
      userErrors {
        message
      }
    }
  }
`);

const LABEL = graphql(`
  mutation LabelDocument($input: LabelDocumentInput!) {
    labelDocument(input: $input) {
      document {
        id
      }
      userErrors {
        message
      }
    }
  }
`);

type Pick = NonNullable<ResultOf<typeof PICK>['pickDocuments']['picks']>[number];

interface Round {
  /** The picks are reserved, so they are kept through a reload. */
  readonly waiting: readonly Pick[];
  /** The latest first. `path` is null for a document that was skipped. */
  readonly done: readonly { readonly pick: Pick; readonly path: readonly string[] | null }[];
  /** Whether the first waiting pick has a label already, which the user wants to change. */
  readonly isRevising?: boolean;
}

const PICKS_PER_ROUND = 10;
const MOST_REMEMBERED = 200;
const NO_ROUND: Round = { waiting: [], done: [] };

export function Labelling({ corpusId, taxonomy }: { corpusId: string; taxonomy: string }) {
  const [store] = useState(() => kept(`labelling ${corpusId}`, NO_ROUND));
  const { waiting, done, isRevising } = useKept(store);
  const [[encoder, setEncoder], [random, setRandom]] = [useParameter('encoder'), useParameter('random')];
  const cache = useQueryClient();
  const picking = useMutation({
    mutationFn: () =>
      act(PICK, { corpusId, count: PICKS_PER_ROUND, random: random !== '', encoder: encoder || null }),
    onSuccess: ({ picks }) =>
      store.set({ ...store.get(), waiting: picks?.filter(({ document }) => document) ?? [] }),
  });
  const current = waiting.at(0);
  function advance(next: Round): void {
    store.set(next);
    if (next.waiting.length === 0) picking.mutate();
  }
  const saving = useMutation({
    mutationFn: async ({ pick, category }: { pick: Pick; category: PickedCategory | null }) => {
      const [id, categoryIds] = [pick.document?.id ?? '', category ? [category.id] : []];
      const { document } = await (isRevising
        ? act(RELABEL, { id, categoryIds })
        : act(LABEL, { id, categoryIds, skip: !category }));
      return {
        pick: { ...pick, document: pick.document && { ...pick.document, id: document?.id ?? id } },
        path: category?.path ?? null,
      };
    },
    onSuccess: (decision) => {
      advance({ waiting: waiting.slice(1), done: [decision, ...done].slice(0, MOST_REMEMBERED) });
      void cache.invalidateQueries({ refetchType: 'none' });
    },
  });
  const isBusy = saving.isPending || picking.isPending;
  const decide = (category: PickedCategory | null) =>
    current && !isBusy && saving.mutate({ pick: current, category });
  const last = isRevising ? undefined : done.at(0);
  const revise = () =>
    last &&
    !isBusy &&
    store.set({ waiting: [last.pick, ...waiting], done: done.slice(1), isRevising: last.path !== null });
  useHotkeys('x', () => void decide(null), ONCE);
  useHotkeys('u', () => void revise(), ONCE);
  const randomBox = (
    <Checkbox
      label={`Pick at random${current ? ' from the next round on' : ''}, so that the labels can measure a model`}
      checked={random !== ''}
      onChange={({ target }) => setRandom(target.checked ? 'true' : '')}
    />
  );

  return (
    <>
      {last && (
        <div className="notice success last-decision" role="status">
          <span className="excerpt">
            {last.path ? `Labelled ${pathText(last.path)}.` : 'Skipped.'}{' '}
            <bdi className="muted">{last.pick.document?.title ?? last.pick.document?.text}</bdi>
          </span>
          <button onClick={revise}>
            Decide again <kbd>U</kbd>
          </button>
        </div>
      )}
      <Card
        title="Label the documents that teach the most"
        lead={
          <>
            Each round follows from the labels so far.{' '}
            {done.length > 0 && `You have seen ${counted(done.length, 'document')}. `}
            <Link href={`/corpora/${corpusId}`}>Train</Link> whenever you like.
          </>
        }
      >
        {current?.document ? (
          <>
            <WholeText of={current.document} />
            <Choices
              key={current.document.id}
              taxonomy={taxonomy}
              suggestions={current.suggestions}
              onChoose={decide}
            />
            <Failure error={saving.error} />
            <div className="actions">
              <button disabled={isBusy} onClick={() => decide(null)}>
                I cannot tell <kbd>X</kbd>
              </button>
              {saving.isError && (
                <button
                  onClick={() => {
                    saving.reset();
                    advance({ waiting: waiting.slice(1), done });
                  }}
                >
                  Go on without it
                </button>
              )}
            </div>
            {randomBox}
          </>
        ) : picking.isPending ? (
          <Waiting />
        ) : (
          <>
            {picking.isSuccess && (
              <Empty>No unlabelled document is left, or others are labelling the rest.</Empty>
            )}
            <EncoderSelect value={encoder} onChange={setEncoder} />
            {randomBox}
            <Failure error={picking.error} />
            <button className="primary" onClick={() => picking.mutate()}>
              Start labelling
            </button>
          </>
        )}
      </Card>
    </>
  );
}
