import { useRef } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { useAction } from '../../client/hooks.js';
import { CategoryPicker } from '../../parts/category-picker.js';
import { pathText } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Empty, Failure, Warnings } from '../../parts/states.js';
import { Breadcrumb, Probability } from '../../parts/values.js';
import { SESSION } from './claim.js';
import { CONFIRM, CORRECT, type QueuedListing } from './requests.js';

export type Paths = readonly (readonly string[])[];

interface DecisionProps {
  readonly listing: QueuedListing;
  readonly onFiled: (paths: Paths) => void;
}

const DIGITS = ['1', '2', '3'];

/** Ignores auto-repeat, so that holding a key down does not file one listing after another. */
const ONCE = { useKey: true, preventDefault: true, ignoreEventWhen: ({ repeat }: KeyboardEvent) => repeat };

function Choices({
  listing,
  prediction,
  onFiled,
}: DecisionProps & { prediction: NonNullable<QueuedListing['prediction']> }) {
  const report = ({ feedback }: { feedback: { categories: { path: string[] }[] }[] | null }) =>
    onFiled(feedback?.at(0)?.categories.map(({ path }) => path) ?? []);
  const [confirm, correct] = [useAction(CONFIRM, report), useAction(CORRECT, report)];
  const isBusy = confirm.isPending || correct.isPending;
  const suggestions = prediction.suggestions
    .filter(({ category }) => !category.retired)
    .slice(0, DIGITS.length);
  const hasSeveral = prediction.categories.length > 1;
  const picker = useRef<HTMLDivElement>(null);

  function fileUnder(category?: { id: string } | null): void {
    if (category && !isBusy)
      correct.mutate({
        session: SESSION,
        corrections: [{ predictionId: prediction.id, categoryId: category.id }],
      });
  }
  function confirmAll(): void {
    if (!isBusy) confirm.mutate({ session: SESSION, ids: [prediction.id] });
  }
  useHotkeys(DIGITS, ({ key }) => fileUnder(suggestions[DIGITS.indexOf(key)]?.category), ONCE);
  useHotkeys('a', confirmAll, { ...ONCE, enabled: hasSeveral });
  useHotkeys('s', () => picker.current?.querySelector('input')?.focus(), ONCE);

  return (
    <>
      <ol className="choices" aria-label="Suggestions">
        {suggestions.map(({ category, probability }, at) => (
          <li key={category.id}>
            <button onClick={() => fileUnder(category)} aria-keyshortcuts={DIGITS[at]}>
              <kbd>{DIGITS[at]}</kbd>
              <Breadcrumb path={category.path} />
              <Probability value={probability} />
            </button>
          </li>
        ))}
      </ol>
      {hasSeveral && (
        <button onClick={confirmAll}>
          <kbd>A</kbd> Confirm all {prediction.categories.length}:{' '}
          {prediction.categories.map(({ category }) => category.path.at(-1)).join(', ')}
        </button>
      )}
      <div ref={picker} onKeyDown={({ key, target }) => key === 'Escape' && (target as HTMLElement).blur()}>
        <CategoryPicker
          label="Or search for another category (S)"
          taxonomy={listing.taxonomy.name}
          onPick={fileUnder}
        />
      </div>
      <Failure error={correct.error ?? confirm.error} />
    </>
  );
}

export function Decision({ listing, onFiled }: DecisionProps) {
  const { title, text, description, externalId, account, category, prediction } = listing;
  return (
    <Card title="Where does this belong?" lead={`${externalId}, from ${account.name}`}>
      <blockquote className="listing" dir="auto" tabIndex={0}>
        {title && <strong>{title}</strong>}
        {[text, description].filter(Boolean).join('\n')}
      </blockquote>
      {category?.retired && (
        <Warnings messages={[`Its category, ${pathText(category.path)}, has been retired.`]} />
      )}
      {prediction ? (
        <Choices listing={listing} prediction={prediction} onFiled={onFiled} />
      ) : (
        <Empty>It has no prediction to correct. Have it classified again first.</Empty>
      )}
    </Card>
  );
}
