import { useHotkeys } from 'react-hotkeys-hook';
import type { PickedCategory } from '../../parts/category-picker.js';
import { Choices, ONCE, WholeText } from '../../parts/choices.js';
import { attributesText, pathText } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Warnings } from '../../parts/states.js';
import type { QueuedListing } from './requests.js';

function reasonFor({ reviewReason, rule, category }: QueuedListing): string | undefined {
  if (category?.retired) return `Its category, ${pathText(category.path)}, has been retired.`;
  const reasons = {
    HELD_BY_RULE: `${rule ? `The rule “${rule.name}”` : 'A rule'} keeps it unpublished until you file it.`,
    CLOSED_CATEGORY:
      'The category that fits it is retired or closed. It stays unpublished until you file it.',
    TEXT_CHANGED: 'Its text has changed since it was last reviewed.',
    RETURNED: 'It was sent back to the queue.',
  };
  return reviewReason ? reasons[reviewReason] : undefined;
}

export function Decision({
  listing,
  onFile,
}: {
  listing: QueuedListing;
  onFile: (categories: readonly PickedCategory[]) => void;
}) {
  const { externalId, account, taxonomy, attributes, prediction } = listing;
  const [assigned, reason] = [
    prediction?.categories.map(({ category }) => category) ?? [],
    reasonFor(listing),
  ];
  const hasSeveral = assigned.length > 1;
  useHotkeys('a', () => onFile(assigned), { ...ONCE, enabled: hasSeveral });
  return (
    <Card
      title="Where does this belong?"
      lead={`${externalId}, from ${account.name}, in the taxonomy ${taxonomy.name}`}
    >
      <WholeText of={listing} />
      {attributes && <small dir="auto">{attributesText(attributes)}</small>}
      <Warnings messages={reason ? [reason] : []} />
      {hasSeveral && (
        <button onClick={() => onFile(assigned)}>
          <kbd>A</kbd> Confirm all {assigned.length}: {assigned.map(({ path }) => path.at(-1)).join(', ')}
        </button>
      )}
      <Choices
        taxonomy={taxonomy.name}
        suggestions={prediction?.suggestions ?? []}
        onChoose={(category) => onFile([category])}
      />
    </Card>
  );
}
