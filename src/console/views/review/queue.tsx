import { useState } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { Link } from 'wouter';
import { usePages } from '../../client/hooks.js';
import { counted, pathText, chance } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { Loaded, More } from '../../parts/states.js';
import { Excerpt } from '../../parts/values.js';
import { SESSION, useClaim } from './claim.js';
import { Decision, type Paths } from './decision.js';
import { QUEUE, type QueuedListing } from './requests.js';

interface Filed {
  readonly listing: QueuedListing;
  readonly paths: Paths;
}

/** Scrolls only the list. Scrolling the page would move the open listing off a phone's screen. */
function centreInList(row: HTMLElement | null): void {
  const list = row?.closest('ol');
  if (row && list) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

function LastDecision({
  filed,
  isReopened,
  onBack,
}: {
  filed: Filed;
  isReopened: boolean;
  onBack: () => void;
}) {
  const { title, text, description } = filed.listing;
  const place = filed.paths.map(pathText).join(' and ');
  return (
    <div className={`notice last-decision ${isReopened ? 'accent' : 'success'}`}>
      <span className="excerpt">
        {isReopened ? `Deciding again. This listing is now filed under ${place}.` : `Filed under ${place}.`}{' '}
        <bdi className="muted">{title ?? text ?? description}</bdi>
      </span>
      <button onClick={onBack}>
        {isReopened ? 'Further back' : 'Decide again'} <kbd>U</kbd>
      </button>
    </div>
  );
}

export function Queue({ maxProbability }: { maxProbability: number | null }) {
  const query = usePages(QUEUE, { maxProbability, session: SESSION }, ({ reviewQueue }) => reviewQueue);
  // The most recent decision comes first.
  const [decisions, setDecisions] = useState<readonly Filed[]>([]);
  const [reopened, setReopened] = useState<Filed>();
  const filed = decisions.at(0);
  const goBack = () => setReopened(decisions.at(reopened ? decisions.indexOf(reopened) + 1 : 0) ?? reopened);
  // The open listing stays open when others arrive. Once it leaves the queue, the listing at its position opens.
  const [cursor, setCursor] = useState({ id: '', place: 0 });

  const listings = (query.data ?? []).filter(({ id }) => id !== filed?.listing.id);
  const kept = listings.findIndex(({ id }) => id === cursor.id);
  const place = kept >= 0 ? kept : Math.max(0, Math.min(cursor.place, listings.length - 1));
  const listed = listings.at(place);
  if (listed && (listed.id !== cursor.id || place !== cursor.place)) setCursor({ id: listed.id, place });
  const current = reopened?.listing ?? listed;
  useClaim(listed?.id, query.refetch);

  function goTo(next: number): void {
    setReopened(undefined);
    if (next >= listings.length - 1) query.showMore?.();
    if (next >= 0 && next < listings.length) setCursor({ id: listings[next].id, place: next });
  }
  useHotkeys('j', () => goTo(place + 1), { useKey: true });
  useHotkeys('k', () => goTo(place - 1), { useKey: true });
  useHotkeys('u', goBack, { useKey: true });

  return (
    <>
      <div role="status">
        {filed && (
          <LastDecision filed={reopened ?? filed} isReopened={reopened !== undefined} onBack={goBack} />
        )}
      </div>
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
              onFiled={(paths) => {
                setDecisions([{ listing, paths }, ...decisions.filter((each) => each !== reopened)]);
                setReopened(undefined);
              }}
            />
            <Card
              title={`${counted(query.totalCount ?? 0, 'listing')} to review`}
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
                        {each.category?.retired
                          ? 'Retired'
                          : chance(each.prediction?.suggestions.at(0)?.probability)}
                      </span>
                    </button>
                  </li>
                ))}
              </ol>
              <More shown={listings.length} total={query.totalCount} onMore={query.showMore} />
            </Card>
          </div>
        )}
      </Loaded>
    </>
  );
}
