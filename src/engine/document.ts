/** A category's names from the top level down, such as `['Vehicles', 'Cars']`. */
export type CategoryPath = readonly string[];

/** A listing's words: `text`, or `title` and `description`. */
export interface TextParts {
  readonly text?: string | null;
  readonly title?: string | null;
  readonly description?: string | null;
}

export type TextInput = string | TextParts;

/** A single-label model learns from a document's first label. */
export interface LabelledDocument extends TextParts {
  readonly labels: readonly CategoryPath[];
}

export type Documents = Iterable<LabelledDocument> | AsyncIterable<LabelledDocument>;
