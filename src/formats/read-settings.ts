import { resolveSettings, type TrainingSettings } from '../engine/settings.js';
import { decodeText } from './decode-text.js';
import { FormatError } from './errors.js';
import { checkLimit, MAX_ROW_LENGTH } from './limits.js';
import { tidyName } from './names.js';

/** Reads and checks a JSON file of training settings. */
export async function readSettings(bytes: AsyncIterable<Uint8Array>): Promise<TrainingSettings> {
  let json = '';
  for await (const text of decodeText(bytes)) {
    json += text;
    checkLimit('The settings file', json.length, 'or more characters', MAX_ROW_LENGTH);
  }
  let settings: unknown;
  try {
    settings = JSON.parse(json);
  } catch (error) {
    // The parser quotes the file, line breaks and all.
    const cause = tidyName((error as Error).message);
    throw new FormatError('INVALID_FILE', `The settings file is not valid JSON: ${cause}`);
  }
  resolveSettings(settings);
  return settings as TrainingSettings;
}
