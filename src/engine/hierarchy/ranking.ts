/** The most probable categories offered so far, best first. Ties go to the earlier offer. */
export class Ranking {
  readonly categories: Int32Array;
  readonly probabilities: Float64Array;
  length = 0;

  constructor(capacity: number) {
    this.categories = new Int32Array(capacity);
    this.probabilities = new Float64Array(capacity);
  }

  wouldTake(probability: number): boolean {
    return this.length < this.categories.length || probability > this.probabilities[this.length - 1];
  }

  offer(category: number, probability: number): void {
    if (!this.wouldTake(probability)) return;
    const { categories, probabilities } = this;
    if (this.length < categories.length) this.length++;
    let at = this.length - 1;
    for (; at > 0 && probabilities[at - 1] < probability; at--) {
      categories[at] = categories[at - 1];
      probabilities[at] = probabilities[at - 1];
    }
    categories[at] = category;
    probabilities[at] = probability;
  }
}
