// What a caller asks of picking, and what it gets.
import type { PickMethod } from '../base/document.js';
import type { TrainOptions } from '../base/progress.js';
import type { Classification } from '../serving/classification.js';

export interface PickOptions extends TrainOptions {
  /** How many documents to pick. Fewer come back where fewer products have no label. */
  readonly count: number;
  /** Picks a fair sample, on which a model can be measured. */
  readonly random?: boolean;
}

export interface PickedDocument<Document> {
  readonly document: Document;
  /** The document's place among those that were given, from 0. */
  readonly position: number;
  /** Pass this on to training with the document's label, as `picked`. */
  readonly picked: PickMethod;
  readonly answer: Classification;
}
