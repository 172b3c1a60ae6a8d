// Which labelled documents a model may be measured on. Those that were picked for being doubtful are harder than the rest.
import type { Documents, LabelledDocument, PickMethod, TrainingDocuments } from '../base/document.js';

/** How documents were picked, by their positions in the input. Most have no entry. */
export type Picks = ReadonlyMap<number, PickMethod>;

/** So many labels were hardly picked one by one, and outweigh any small random sample. */
const ORDINARY_CORPUS_SIZE = 2000;

/** Passes documents on, and notes those that were picked. */
export function notingPicks(documents: TrainingDocuments, picks: Map<number, PickMethod>): Documents {
  let position = 0;
  function note(document: Partial<LabelledDocument> | null): LabelledDocument {
    if (document?.picked) picks.set(position, document.picked);
    position++;
    return document as LabelledDocument;
  }
  // Waiting for each document of a list would take longer than reading it.
  if (Array.isArray(documents)) return documents.map(note);
  return (async function* () {
    for await (const document of documents) yield note(document);
  })();
}

function countPicks(positions: Iterable<number>, picks?: Picks) {
  const counts = { RANDOM: 0, DOUBTFUL: 0, UNMARKED: 0 };
  for (const position of positions) counts[picks?.get(position) ?? 'UNMARKED']++;
  return { ...counts, usesRandomOnly: counts.RANDOM > 0 && counts.UNMARKED < ORDINARY_CORPUS_SIZE };
}

/** Tells which of the labelled documents at these positions are a fair sample. */
export function fairnessAmong(positions: Iterable<number>, picks?: Picks): (position: number) => boolean {
  const { usesRandomOnly } = countPicks(positions, picks);
  return (position) =>
    usesRandomOnly ? picks?.get(position) === 'RANDOM' : picks?.get(position) !== 'DOUBTFUL';
}

const ADVICE = 'For a fair figure, label some documents that are picked at random.';

/** `isPartOfMore` says that the labelled documents are some among many unlabelled ones. */
export function pickWarnings(
  positions: Iterable<number>,
  picks: Picks | undefined,
  isPartOfMore: boolean,
): string[] {
  const { RANDOM, DOUBTFUL, UNMARKED, usesRandomOnly } = countPicks(positions, picks);
  const shown = (count: number): string => count.toLocaleString('en');
  if (usesRandomOnly)
    return DOUBTFUL + UNMARKED > 0
      ? [`The model is measured only on the documents that were picked at random: ${shown(RANDOM)}.`]
      : [];
  if (DOUBTFUL > 0 && UNMARKED === 0)
    return [
      `No labelled document was picked at random. The doubtful ones are harder than the rest, so no accuracy is reported, and the probabilities are unmeasured. ${ADVICE}`,
    ];
  const leftOut = `Documents that were picked as doubtful, which are learnt from but not measured on: ${shown(DOUBTFUL)}.`;
  const unknown = `No labelled document is marked as picked at random. The accuracy holds for documents like the labelled ones: it is biased if they are harder or easier than the unlabelled ones, as doubtful picks are. ${ADVICE}`;
  return [
    ...(DOUBTFUL > 0 ? [leftOut] : []),
    ...(isPartOfMore && RANDOM === 0 && UNMARKED > 0 ? [unknown] : []),
  ];
}
