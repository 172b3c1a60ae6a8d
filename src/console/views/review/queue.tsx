import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { Link } from 'wouter';
import { usePages } from '../../client/hooks.js';
import { useKept } from '../../client/kept.js';
import { ONCE } from '../../parts/choices.js';
import { chance, counted, pathText } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Failure, Loaded, More, Warnings } from '../../parts/states.js';
import { Badge, Excerpt } from '../../parts/values.js';
import { SESSION, useClaim } from './claim.js';
import { Decision } from './decision.js';
import { dismiss, file, history, refusals, undo, type Filing } from './decisions.js';
import { QUEUE, type QueuedListing } from './requests.js';

/** Scrolls only the list. Scrolling the page would move the open listing off a phone's screen. */
function centreInList(row: HTMLElement | null): void {
  const list = row?.closest('ol');
  if (row && list) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

const nameOf = ({ title, text, description }: QueuedListing): string =>
  (title ?? text ?? description ?? '').slice(0, 80);

function Outcomes({ onFile, onUndo }: { onFile: (filing: Filing) => void; onUndo: () => void }) {
  const last = useKept(history).at(0);
  return (
    <>
      {useKept(refusals).map(({ listing, message, filing }, at) => (
        <Failure
          key={at}
          error={{
            message: `${filing ? 'Not saved' : 'Not undone'}: ${JSON.stringify(nameOf(listing))}. ${message}`,
          }}
          onRetry={filing && (() => onFile(filing))}
          onDismiss={() => dismiss(listing)}
        />
      ))}
      <div role="status">
        {last && (
          <div className={`notice last-decision ${last.feedbackId ? 'success' : 'accent'}`}>
            <span className="excerpt">
              {last.feedbackId ? 'Filed' : 'Filing'} under{' '}
              {last.categories.map(({ path }) => pathText(path)).join(' and ')}.{' '}
              <bdi className="muted">{nameOf(last.listing)}</bdi>
            </span>
            <button onClick={onUndo}>
              Undo <kbd>U</kbd>
            </button>
          </div>
        )}
      </div>
      <Warnings messages={last?.warnings ?? []} />
    </>
  );
}

export function Queue(filter: { maxProbability: number | null; taxonomyId: string | null }) {
  const cache = useQueryClient();
  const query = usePages(QUEUE, { ...filter, session: SESSION }, ({ reviewQueue }) => reviewQueue, {
    isShared: true,
  });
  const decisions = useKept(history);
  /** A listing whose decision was undone opens at once, before the queue has it again. */
  const [reopened, setReopened] = useState<QueuedListing>();
  // The open listing stays open when others arrive. Once it leaves the queue, the listing at its position opens.
  const [cursor, setCursor] = useState({ id: '', place: 0 });

  const isDecided = ({ id, updatedAt }: QueuedListing) =>
    decisions.some(
      ({ listing, feedbackId }) => listing.id === id && (!feedbackId || listing.updatedAt === updatedAt),
    );
  const listings = (query.data ?? []).filter((listing) => !isDecided(listing));
  const found = listings.findIndex(({ id }) => id === (reopened ?? cursor).id);
  const place = found >= 0 ? found : Math.max(0, Math.min(cursor.place, listings.length - 1));
  const listed = listings.at(place);
  if (listed && (listed.id !== cursor.id || place !== cursor.place)) setCursor({ id: listed.id, place });
  const current = found < 0 && reopened ? reopened : listed;
  useClaim(listed?.id, query.refetch);

  const refresh = () => void cache.invalidateQueries();
  function onFile(filing: Filing): void {
    if (filing.listing.id === reopened?.id) setReopened(undefined);
    void file(filing).then(refresh);
  }
  function onUndo(): void {
    const last = history.get().at(0);
    if (!last) return;
    setReopened(last.listing);
    void undo(last).then(refresh);
  }
  function goTo(next: number): void {
    setReopened(undefined);
    if (next >= listings.length - 1) query.showMore?.();
    if (next >= 0 && next < listings.length) setCursor({ id: listings[next].id, place: next });
  }
  useHotkeys('j', () => goTo(place + 1), { useKey: true });
  useHotkeys('k', () => goTo(place - 1), { useKey: true });
  useHotkeys('u', onUndo, ONCE);

  const isMixed = new Set(listings.map(({ taxonomy }) => taxonomy.name)).size > 1;
  const total = (query.totalCount ?? 0) - (query.data?.length ?? 0) + listings.length;
  return (
    <>
      <Outcomes onFile={onFile} onUndo={onUndo} />
      <Loaded
        query={{ ...query, data: query.data && (current ? [current] : []) }}
        empty={
          <>
            Nothing waits for review. Listings arrive from partners, or when you store one in{' '}
            <Link href="/try">Try</Link>.
          </>
        }
      >
        {([listing]) => (
          <div className="columns review">
            <Decision
              key={listing.id}
              listing={listing}
              onFile={(categories) => onFile({ listing, categories })}
            />
            <Card
              title={`${counted(total, 'listing')} to review`}
              lead={
                <>
                  Most doubtful first. <kbd>J</kbd> goes to the next, and <kbd>K</kbd> back.
                </>
              }
            >
              <ol className="queue">
                {listings.map((each, at) => (
                  <li key={each.id} ref={each.id === listing.id ? centreInList : undefined}>
                    <button aria-current={each.id === listing.id} onClick={() => goTo(at)}>
                      <Excerpt of={each} />
                      <span>
                        {isMixed && <Badge>{each.taxonomy.name}</Badge>}
                        {each.category?.retired
                          ? 'Retired'
                          : chance(each.prediction?.suggestions.at(0)?.probability)}
                      </span>
                    </button>
                  </li>
                ))}
              </ol>
              <More shown={listings.length} total={total} onMore={query.showMore} />
            </Card>
          </div>
        )}
      </Loaded>
    </>
  );
}
