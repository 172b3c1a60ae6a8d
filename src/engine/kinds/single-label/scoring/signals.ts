// A candidate's score is the weighted sum of its signals. Model files store each weight under its signal's name, and a
// signal that a model has no weight for counts for nothing. So a signal can be added, but never renamed or redefined.
// `wasm/assembly/candidates.ts` works the signals out, and lists them in the same order.

/** Near the weights that large corpora settle on. Fitting starts from them. */
export const USUAL_SIGNAL_WEIGHTS = {
  routerMargin: 1.8,
  categoryMargin: 3,
  /** The naive Bayes log likelihood, less that of the likeliest category in play. */
  logLikelihood: 0.16,
  // The same three signals, raised to their floors in `ServingConstants`.
  upperRouterMargin: -0.5,
  upperCategoryMargin: -1.4,
  upperLogLikelihood: -0.06,
  logCategorySize: 0.08,
  /** From coupling the pair SVMs of the finalists. */
  logCoupledProbability: 0.5,
  /** 1 for a category that is no finalist. */
  eliminated: -1,
  /** For a category that is no finalist: its own margin, less that of the best finalist. */
  lagBehindBest: 0,
  // A group out of play is one candidate, with only these two signals: its router margin, and 1.
  unaskedRouterMargin: 5,
  unasked: 0.3,
};

export type SignalName = keyof typeof USUAL_SIGNAL_WEIGHTS;
export type SignalWeights = Readonly<Partial<Record<SignalName, number>>>;

/** How far a corpus's own weights tend to lie from the usual ones, as a standard deviation. */
export const SIGNAL_WEIGHT_DEVIATIONS: Required<SignalWeights> = {
  routerMargin: 0.5,
  categoryMargin: 0.6,
  logLikelihood: 0.06,
  upperRouterMargin: 0.5,
  upperCategoryMargin: 0.5,
  upperLogLikelihood: 0.06,
  logCategorySize: 0.15,
  logCoupledProbability: 0.25,
  eliminated: 0.4,
  lagBehindBest: 0.3,
  unaskedRouterMargin: 0.7,
  unasked: 0.7,
};

export const SIGNAL_NAMES = Object.keys(USUAL_SIGNAL_WEIGHTS) as SignalName[];

/** The weights in the order of `SIGNAL_NAMES`, for the loops that score and fit. */
export function weightList(weights: SignalWeights): number[] {
  return SIGNAL_NAMES.map((name) => weights[name] ?? 0);
}

export function weightsByName(list: ArrayLike<number>): Record<SignalName, number> {
  return Object.fromEntries(SIGNAL_NAMES.map((name, at) => [name, list[at]])) as Record<SignalName, number>;
}

/** Each signal's position in such a list. */
export const SIGNAL: Readonly<Record<SignalName, number>> = weightsByName([...SIGNAL_NAMES.keys()]);
