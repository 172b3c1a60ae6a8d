import type { TextInput } from '../base/document.js';
import type { Encoder, EncoderOptions, OpenEncoder } from '../base/encoder.js';
import type { Model } from '../model/model.js';
import { encoderTextOf } from '../text/encoder-text.js';

/** The encoder that the model answers with, or null. Refuses where that encoder is missing or has other weights. */
export async function encoderOf(
  { encoder }: Model,
  open: OpenEncoder,
  options?: EncoderOptions,
): Promise<Encoder | null> {
  return encoder?.isUsed ? open(encoder, options) : null;
}

/** The texts' vectors, as the model was trained on them. Undefined for a model that uses no encoder. */
export async function encodeTexts(
  model: Model,
  texts: readonly TextInput[],
  open: OpenEncoder,
): Promise<Int8Array | undefined> {
  const meaning = model.parameters?.meaning;
  return meaning
    ? (await encoderOf(model, open))?.encode(texts.map(encoderTextOf), meaning.encoding)
    : undefined;
}
