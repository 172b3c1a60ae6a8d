// A reviewer's decisions. The screen moves on at once, and the requests follow one at a time, in their order.
import { act } from '../../client/hooks.js';
import { kept } from '../../client/kept.js';
import type { PickedCategory } from '../../parts/category-picker.js';
import { SESSION } from './claim.js';
import { REFILE, UNDO, type QueuedListing } from './requests.js';

export interface Filing {
  readonly listing: QueuedListing;
  readonly categories: readonly PickedCategory[];
}

interface Decision extends Filing {
  readonly number: number;
  /** Missing until the decision is saved. */
  readonly feedbackId?: string;
  readonly warnings?: readonly string[];
}

export interface Refusal {
  readonly listing: QueuedListing;
  readonly message: string;
  /** Missing where it is an undoing that failed. */
  readonly filing?: Filing;
}

const MOST_REMEMBERED = 50;

/** The latest first. */
export const history = kept<readonly Decision[]>('decisions', []);
export const refusals = kept<readonly Refusal[]>('refused decisions', []);

/** By the decision's number, also once it has left the history. */
const feedbackIds = new Map<number, string>();
/** By the listing's id: the time of the last change that this tab made, which is no news to the reviewer. */
const ownChanges = new Map<string, string>();
let requests = Promise.resolve();

// The answer to a request from before a reload never comes. If it was not saved, its listing is still in the queue.
history.set(history.get().filter(({ feedbackId }) => feedbackId));

const without = ({ number }: Decision) => history.get().filter((each) => each.number !== number);

export const dismiss = ({ id }: QueuedListing): void =>
  refusals.set(refusals.get().filter(({ listing }) => listing.id !== id));

function inTurn(
  about: Omit<Refusal, 'message'>,
  send: () => Promise<{ updatedAt: string } | null>,
): Promise<void> {
  dismiss(about.listing);
  return (requests = requests.then(send).then(
    (changed) => {
      if (changed) ownChanges.set(about.listing.id, changed.updatedAt);
    },
    (error: unknown) => refusals.set([...refusals.get(), { ...about, message: (error as Error).message }]),
  ));
}

export function file({ listing, categories }: Filing): Promise<void> {
  const decision = { listing, categories, number: performance.timeOrigin + performance.now() };
  const [categoryId, ...otherCategoryIds] = categories.map(({ id }) => id);
  history.set([decision, ...history.get()].slice(0, MOST_REMEMBERED));
  return inTurn({ listing, filing: { listing, categories } }, async () => {
    const expectedUpdatedAt = [listing.updatedAt, ownChanges.get(listing.id) ?? ''].sort()[1];
    try {
      const saved = await act(REFILE, {
        id: listing.id,
        categoryId,
        otherCategoryIds,
        expectedUpdatedAt,
        session: SESSION,
      });
      const result = { feedbackId: saved.feedback?.id ?? '', warnings: saved.warnings ?? [] };
      feedbackIds.set(decision.number, result.feedbackId);
      history.set(history.get().map((each) => (each === decision ? { ...each, ...result } : each)));
      return saved.listing;
    } catch (error) {
      history.set(without(decision));
      throw error;
    }
  });
}

/** It need not have been saved yet. */
export function undo(decision: Decision): Promise<void> {
  history.set(without(decision));
  return inTurn({ listing: decision.listing }, async () => {
    const id = decision.feedbackId ?? feedbackIds.get(decision.number);
    return id ? (await act(UNDO, { id })).listing : null;
  });
}
