import { isDeepStrictEqual } from 'node:util';
import type { Outcome, TestCase } from '../../evaluation/outcome.js';
import { CLOSED } from '../../evaluation/placement.js';
import type { FeatureMatrix } from '../../features/matrix/sparse.js';
import type { Settings } from '../../settings/fields.js';
import { emptyAnswers, EXCLUDED_CATEGORY, type Answers } from '../answers.js';
import type { GroupRoute, Predictor } from '../kind.js';
import { FusionPredictor } from './fusion/fusion-predictor.js';
import type { Fusion } from './fusion/fusion.js';
import type { Hierarchy } from './hierarchy/hierarchy.js';
import type { Calibration } from './scoring/calibration.js';
import { Decider } from './scoring/decider.js';
import { firstGroup, groupsInPlay, numbersPerDocument, type Observations } from './scoring/observations.js';
import { Observer } from './scoring/observer.js';
import type { Openings } from './scoring/openings.js';

export interface SingleLabelParameters {
  readonly kind: 'SINGLE_LABEL';
  readonly hierarchy: Hierarchy;
  readonly calibration: Calibration;
  readonly meaning: Fusion | null;
}

export class SingleLabelPredictor implements Predictor {
  readonly numbersPerRow: number;
  readonly withMeaning: FusionPredictor | null;
  private readonly hierarchy: Hierarchy;
  private readonly observer: Observer;
  private readonly decider: Decider;
  private last: { representatives: Int32Array; openings: Openings } | undefined;

  constructor(
    { hierarchy, calibration, meaning }: SingleLabelParameters,
    private readonly settings: Settings,
  ) {
    const largestGroup = Math.max(...hierarchy.groups.map(({ length }) => length));
    this.numbersPerRow = numbersPerDocument(largestGroup, hierarchy.constants, settings);
    this.hierarchy = hierarchy;
    this.observer = new Observer(hierarchy, settings);
    this.decider = new Decider(hierarchy, settings, calibration);
    this.withMeaning =
      meaning && new FusionPredictor(meaning, hierarchy, this.decider, this.observer, settings.probabilities);
  }

  answer(matrix: FeatureMatrix, top: number, representatives: Int32Array | null): Answers {
    const answers = emptyAnswers(matrix.squaredNorms.length, top);
    const observations = this.observer.observe(matrix);
    if (representatives && this.settings.probabilities)
      return this.answerWithTotals(observations, representatives, answers);
    this.decider.answer(observations, answers);
    // Without probabilities there is only a winner, which gives way to its representative or is closed.
    if (representatives)
      for (const row of observations.rows) {
        const representative = representatives[answers.categories[row * top]];
        answers.categories[row * top] = representative === CLOSED ? EXCLUDED_CATEGORY : representative;
      }
    return answers;
  }

  judge(matrix: FeatureMatrix, cases: readonly TestCase[]): Outcome[] {
    const observations = this.observer.observe(matrix);
    return cases.map((testCase, row) => this.decider.judge(observations, row, testCase));
  }

  marginsFor(matrix: FeatureMatrix, category: number): number[] {
    return this.observer.marginsFor(matrix, category);
  }

  routes(matrix: FeatureMatrix): GroupRoute[] {
    if (!this.hierarchy.router) return [];
    const observations = this.observer.observe(matrix);
    const inPlay = groupsInPlay(observations, 0);
    return this.hierarchy.groups.map((_, group) => ({
      group,
      margin: observations.routerMargins[group],
      inPlay: inPlay.includes(group),
    }));
  }

  /** A server sends the same representatives with every request, though each time as a new copy. */
  private openingsOf(representatives: Int32Array): Openings {
    if (!this.last || !isDeepStrictEqual(this.last.representatives, representatives))
      this.last = {
        representatives: representatives.slice(),
        openings: this.decider.openingsOf(representatives),
      };
    return this.last.openings;
  }

  /** Ranks the open categories, with the probabilities of merged ones added up. */
  private answerWithTotals(
    observations: Observations,
    representatives: Int32Array,
    answers: Answers,
  ): Answers {
    const { rows } = observations;
    const { top, categories, probabilities } = answers;
    const openings = this.openingsOf(representatives);
    const openTotals = new Float64Array(categories.length / top);
    this.decider
      .answer(observations, answers, openings)
      .forEach((total, at) => (openTotals[rows[at]] = total));
    const { isOpen } = openings;
    const hasOnlyClosedInPlay = (row: number): boolean =>
      !isOpen[firstGroup(observations, row)] &&
      !groupsInPlay(observations, row).some((group) => isOpen[group]);
    const unasked = isOpen.includes(false) && isOpen.includes(true) ? rows.filter(hasOnlyClosedInPlay) : null;
    if (!unasked?.length) return { ...answers, openTotals };

    // No expert of an open group was asked about these rows. They are routed again, among the open groups only. That
    // decides the order of the open categories, but they still share no more than the leftover probability.
    const rerouted = this.observer.reroute(observations, unasked, isOpen);
    this.decider.answer(rerouted, answers, openings).forEach((total, at) => {
      const row = unasked[at];
      for (let slot = row * top; slot < (row + 1) * top; slot++)
        probabilities[slot] *= openTotals[row] / (total || 1);
    });
    return { ...answers, openTotals };
  }
}
