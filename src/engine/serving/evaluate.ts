import { checkedLabels, type Documents, type LabelledDocument } from '../base/document.js';
import type { WithEncoders } from '../base/encoder.js';
import { EngineError } from '../base/errors.js';
import { PathNumbering } from '../base/paths.js';
import { resolveThreads } from '../base/threads.js';
import { unanswered, type Judgement, type Outcome, type TestCase } from '../evaluation/outcome.js';
import { ownPlacement, placeJudgement, type Placement } from '../evaluation/placement.js';
import { kindOf } from '../kinds/choose-kind.js';
import { nameGroupOf, type Model } from '../model/model.js';
import { hasWords } from '../text/tokenizer.js';
import { encodeTexts } from './encode-texts.js';
import { judgeWithNames } from './name-outcomes.js';
import { judgeOnThreads } from './pool.js';
import type { JudgeRequest } from './requests.js';

const DOCUMENTS_PER_BATCH = 20_000;

interface JudgeOptions extends WithEncoders {
  readonly threads?: number;
  /** The tree that the documents' labels refer to. By default, the model's own categories. */
  readonly placement?: Placement;
}

/** The outcome of each labelled document. An outcome names its document by its position among `documents`. */
export async function judge(model: Model, documents: Documents, options: JudgeOptions): Promise<Judgement> {
  const judgement = await judgeAsLearnt(model, documents, options);
  return placeJudgement(judgement, options.placement ?? ownPlacement(model), kindOf(model.settings));
}

async function judgeWithMachines(
  model: Model,
  request: JudgeRequest,
  threads: number,
  { openEncoder }: WithEncoders,
): Promise<Outcome[]> {
  const outcomes = await judgeOnThreads(model, request, threads);
  const doubtBelow = model.parameters?.meaning?.doubtBelow ?? 0;
  const doubted = [...outcomes.keys()].filter(
    (at) =>
      (outcomes[at].probability ?? 0) < doubtBelow && hasWords(request.texts[at], model.tokenizerVersion),
  );
  if (doubted.length === 0) return outcomes;
  const [texts, cases] = [doubted.map((at) => request.texts[at]), doubted.map((at) => outcomes[at])];
  const fused = await judgeOnThreads(
    model,
    { texts, cases, vectors: await encodeTexts(model, texts, openEncoder) },
    threads,
  );
  fused.forEach((outcome, at) => (outcomes[doubted[at]] = outcome));
  return outcomes;
}

/** The judgement's first categories are the model's own, merged or not. */
export async function judgeAsLearnt(
  model: Model,
  documents: Documents,
  options: JudgeOptions & { readonly keepsUnlabelled?: boolean },
): Promise<Judgement> {
  const threads = resolveThreads(options.threads);
  const placement = options.placement ?? ownPlacement(model);
  const { paths } = placement;
  const numbering = new PathNumbering(paths);
  const { usedLabels } = kindOf(model.settings);
  const outcomes: Outcome[][] = [];
  let texts: LabelledDocument[] = [];
  let cases: TestCase[] = [];

  async function judgeBatch(): Promise<void> {
    if (texts.length === 0) return;
    const given = model.parameters
      ? await judgeWithMachines(model, { texts, cases }, threads, options)
      : cases.map(unanswered);
    outcomes.push(await judgeWithNames(model, placement, texts, given, options.openEncoder));
    [texts, cases] = [[], []];
  }

  let [count, doubtfulPickCount] = [0, 0];
  for await (const document of documents) {
    const labels = usedLabels(checkedLabels(document, ++count));
    if (!labels && !options.keepsUnlabelled) continue;
    if (document.picked === 'DOUBTFUL') doubtfulPickCount++;
    cases.push({ document: count - 1, actual: [...new Set(labels?.map((path) => numbering.of(path)))] });
    if (texts.push(document) === DOCUMENTS_PER_BATCH) await judgeBatch();
  }
  await judgeBatch();
  if (outcomes.length === 0)
    throw new EngineError('INVALID_INPUT', 'There are no labelled documents to evaluate on.');
  const categories = numbering.paths.map((path, at) => ({
    path,
    group: model.categories.at(at)?.group ?? (at < paths.length ? nameGroupOf(model) : null),
  }));
  return { categories, outcomes: outcomes.flat(), doubtfulPickCount };
}
