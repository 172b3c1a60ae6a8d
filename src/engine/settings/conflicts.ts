import { EngineError } from '../base/errors.js';
import { TOKENIZER_VERSION } from '../text/tokenizer-versions.js';
import { wordReducer } from '../text/word-reducer.js';
import { encoderNameIn, type Settings } from './fields.js';

const MULTI_LABEL_NEEDS = {
  method: 'SVM',
  structure: 'FLAT',
  multiclass: 'ONE_VS_ALL',
  probabilities: true,
  imbalance: 'NONE',
} as const;

/** Each check gives the setting at fault and the reason, or false where there is no conflict. */
const CONFLICTS: readonly ((settings: Settings) => readonly [keyof Settings, string] | false)[] = [
  (settings) => {
    const names = Object.keys(MULTI_LABEL_NEEDS) as (keyof typeof MULTI_LABEL_NEEDS)[];
    const name = names.find((each) => settings.multiLabel && settings[each] !== MULTI_LABEL_NEEDS[each]);
    return (
      name !== undefined && [
        name,
        `A multi-label model has one SVM with a probability for each topic, balanced by its cost ratio. Leave ${name} out.`,
      ]
    );
  },
  ({ input, encoder }) =>
    input === 'VECTORS' &&
    encoderNameIn({ encoder }) !== null && [
      'encoder',
      'An encoder reads text, and these documents are vectors. Leave it out.',
    ],
  ({ multiclass, probabilities }) =>
    multiclass === 'DAG' &&
    probabilities && [
      'probabilities',
      'A DAG asks too few pairs to give probabilities. Turn them off, or use multiclass ONE_VS_ONE.',
    ],
  ({ method, kernel }) =>
    method !== 'SVM' &&
    kernel !== 'LINEAR' && ['kernel', `The method ${method} has no kernel. Leave it out, or use method SVM.`],
  ({ method, multiclass }) =>
    method !== 'SVM' &&
    multiclass !== 'ONE_VS_ALL' && [
      'multiclass',
      `The method ${method} scores each category, not pairs. Leave multiclass out, or use method SVM.`,
    ],
  ({ method, extraction }) =>
    method === 'NAIVE_BAYES' &&
    extraction === 'LSI' && [
      'extraction',
      'Naive Bayes counts features, and those of LSI can be negative. Cluster the terms, or use another method.',
    ],
  ({ structure, groups }) =>
    structure === 'FLAT' &&
    groups.length > 0 && [
      'groups',
      'A FLAT model has no groups. Leave them out, or use structure TWO_STAGE.',
    ],
  ({ imbalance, sampleSize }) =>
    imbalance === 'EVEN_SAMPLE' &&
    sampleSize === null && ['sampleSize', 'An EVEN_SAMPLE needs a total. Give it as sampleSize.'],
];

/** Refuses what cannot work on any documents. */
export function checkConflicts(settings: Settings): void {
  for (const findConflict of CONFLICTS) {
    const conflict = findConflict(settings);
    if (conflict) throw new EngineError('INVALID_SETTINGS', conflict[1], conflict[0]);
  }
  // Building the reducer finds a language without stop words or stemmer, and a word with two stems.
  wordReducer(settings, TOKENIZER_VERSION);
}
