import type { OpenEncoder } from '../../engine/base.js';
import type { Meter } from './meter.js';

const POINTS_PER_TEXT = 10;
const POINTS_PER_TOKEN = 1.5;
const CHARACTERS_PER_TOKEN = 4;

/** Charges a request for its texts before they are encoded. Which texts those are is only known once their words are read. */
export function meteredEncoders(open: OpenEncoder, meter: Meter): OpenEncoder {
  return async (wanted, options) => {
    const encoder = await open(wanted, options);
    return {
      ...encoder,
      encode(texts, method) {
        // Names and training texts are encoded once for all requests, and must not fail for the one that comes first.
        if (method.remembers) return encoder.encode(texts, method);
        for (const { length } of texts)
          meter.charge(
            POINTS_PER_TEXT + POINTS_PER_TOKEN * Math.min(length / CHARACTERS_PER_TOKEN, method.maxTokens),
            0,
          );
        return meter.refusal ? Promise.reject(meter.refusal) : encoder.encode(texts, method);
      },
    };
  };
}
