/**
 * How the evidence for a category adds up to its score. All were chosen once, on the training parts of nine data sets,
 * and each model keeps the values that it was trained with. docs/encoders.md has the formulas.
 */
export const NAME_WEIGHTS = {
  // A text's vector and letters.
  /** The shop's own category, where the text has 1. */
  ownPath: 0.6,
  /** Each level of a path, against the level below it. */
  ancestor: 0.45,
  /** The letters of a title's head words, such as "dog bed" in "Soft dog bed, grey". Other words have 1. */
  headWords: 1.4,

  // The match with a name.
  meaning: 1,
  letters: 0.3,
  parentLetters: 0.1,
  /** For a text that spells out a whole name, or one part of a name such as "Coats & Jackets". */
  wholeName: 0.1,
  /** The share that is taken off of a name's mean score over all texts, since vague names are near to everything. */
  vagueness: 0.7,
  /** A higher mean says that many texts really belong to the category, and counts as this much. */
  mostVagueness: 0.12,
  /** Taken off for a category with children, and more where it is at the top level too. */
  parentPenalty: 0.05,
  departmentPenalty: 0.3,

  // The votes of the nearest unlabelled texts.
  /** The vectors' share in the similarity of two texts. The letters have the rest. */
  similarMeaning: 0.4,
  /** The nearest of the neighbours, which vote one by one. */
  voters: 20,
  vote: 0.05,
  /** A share of the vote under this counts for little. */
  smallestShare: 0.01,
  voteSharpness: 5,
  /** The similarity of an imagined voter that abstains, so that unrelated neighbours decide little. */
  abstainerSimilarity: 0.4,
  /** The mean similarity with the texts that vote for the category. */
  cluster: 1.3,
  /** Imagined members of each cluster, so that a cluster of one or two says little. */
  clusterPadding: 4,
  /** The neighbours' votes for anything in the category's top-level branch, and for anything under its parent. */
  departmentVote: 0.11,
  parentVote: 0.03,

  // The kernel with a labelled text, which has three terms.
  /** The similarity of vectors and letters. */
  linearKernel: 1.5,
  /** The cube of the vectors' cosine, times `meaning`, which makes a paraphrase count far more than a related text. */
  cubicKernel: 0.5,
  constantKernel: 0.05,

  // Probabilities. Scores are divided by a temperature before a softmax.
  temperature: 0.1,
  nameTemperature: 0.05,
  /** The winner's log odds are a sum of its log odds from all scores, those from the names alone, and an offset. */
  scoreOdds: 0.33,
  nameOdds: 0.17,
  oddsOffset: -0.4,

  // Beside SVMs: the log odds of a category without examples, against all that have some. Fitted by holding out a
  // tenth of the categories, whose texts counted half, since a category without examples is mostly a rare one.
  gateName: 13,
  /** The best score among the names of the categories that have examples. */
  gateRival: -5.9,
  /** The log odds of the SVMs' answer. */
  gateCertainty: -0.58,
  gateOffset: -3.4,
};

export type NameWeights = Readonly<typeof NAME_WEIGHTS>;

/** For an encoder that evidently does not understand the texts. */
export const DISTRUSTING = { meaning: 0.45, letters: 1, parentLetters: 0.3, similarMeaning: 0.25 };

export const LETTERS_ONLY = { ...DISTRUSTING, meaning: 0, similarMeaning: 0 };
