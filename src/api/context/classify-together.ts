import DataLoader from 'dataloader';
import type { TextInput } from '../../engine/base.js';
import { checkTextInput } from '../../formats/base/document-fields.js';
import { MAX_SUGGESTIONS } from '../../platform/base/limits.js';
import type { Services } from '../../platform/caches/services.js';
import type { Model } from '../../platform/database/generated/client.js';
import { classifyTexts, type ClassifyOptions } from '../../platform/use-cases/predictions/classify-texts.js';
import type { Classification } from '../../platform/use-cases/predictions/classification.js';

/** Few enough that a model's thread classifies one batch while the serving thread answers the one before. */
const MAX_TEXTS_TOGETHER = 16;

/** The open batches of each model's row, by their options. */
const batches = new WeakMap<Model, Map<string, DataLoader<TextInput, Classification>>>();

/**
 * Classifies one text together with those that other requests send in the same turn of the event loop, for the same
 * model and options. A batch costs little more than its first text.
 */
export async function classifyTogether(
  services: Services,
  model: Model,
  text: TextInput,
  given: ClassifyOptions,
): Promise<Classification> {
  // A text that is refused must not fail the others.
  checkTextInput(typeof text === 'string' ? { text } : text);
  const { asksAboutAccounts } = await services.rules.book(model.taxonomyId);
  const options = asksAboutAccounts ? given : { ...given, accountIds: undefined };
  // Encoding is charged to the request that it is for.
  const { encoder, names } = (await services.models.load(model.id)).trained;
  if (encoder && (encoder.isUsed || names))
    return (await classifyTexts(services, model, [text], options)).answers[0];
  const open = batches.get(model) ?? new Map<string, DataLoader<TextInput, Classification>>();
  batches.set(model, open);
  const key = JSON.stringify(options);
  const batch =
    open.get(key) ??
    new DataLoader<TextInput, Classification>(
      async (texts) => {
        open.delete(key);
        return (await classifyTexts(services, model, texts, options)).answers;
      },
      {
        cache: false,
        batchScheduleFn: setImmediate,
        maxBatchSize: Math.max(
          Math.min(MAX_TEXTS_TOGETHER, Math.floor(MAX_SUGGESTIONS / Math.max(options.top, 1))),
          1,
        ),
      },
    );
  open.set(key, batch);
  return batch.load(text);
}
