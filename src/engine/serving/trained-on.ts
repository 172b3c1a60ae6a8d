import type { TextInput } from '../base/document.js';
import type { Model } from '../model/model.js';
import { hasFingerprint } from '../text/fingerprint.js';
import { Scanner } from '../text/scanner.js';
import { NO_TERMS } from '../text/text-ids.js';

/** Tells whether a text has the words of a labelled document that the model learnt from. */
export function trainedOnTest(model: Model): (text: TextInput) => boolean {
  const scanner = new Scanner(model.settings, model.tokenizerVersion, NO_TERMS);
  return (text) => {
    if (model.textFingerprints.length === 0) return false;
    scanner.clear();
    scanner.add(text);
    return hasFingerprint(model.textFingerprints, ...scanner.fingerprintOf(0));
  };
}
