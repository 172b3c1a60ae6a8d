import type { WithEncoders } from '../../engine/base.js';
import { encoderNameIn, type Settings } from '../../engine/settings.js';
import { EncoderHost, requireListed, type EncoderCalls } from '../../formats/encoders/encoder-host.js';
import { openerOf } from '../../formats/encoders/open-encoder.js';
import type { Configuration } from '../base/configuration.js';
import type { Database } from '../database/database.js';
import { ModelCache, type ModelCacheOptions } from './model-cache.js';
import { RuleCache } from './rule-cache.js';
import { TreeCache } from './tree-cache.js';

/** The database with its caches. Each thread has its own. */
export interface Services extends WithEncoders {
  readonly database: Database;
  readonly configuration: Configuration;
  readonly trees: TreeCache;
  readonly rules: RuleCache;
  readonly models: ModelCache;
}

export interface ServiceOptions extends ModelCacheOptions {
  /** All threads and jobs of a process share one host, since each encoder takes hundreds of megabytes. */
  readonly encoders?: EncoderCalls;
}

/** Runs only the encoders that the operator allows. */
export function createEncoderHost({ encoders: listed, threads }: Configuration): EncoderHost {
  return new EncoderHost({ listed, allowsOnlyListed: true, threads });
}

export function createServices(
  database: Database,
  configuration: Configuration,
  options: ServiceOptions = {},
): Services {
  return {
    database,
    configuration,
    trees: new TreeCache(database),
    rules: new RuleCache(database),
    models: new ModelCache(database, configuration.modelCacheBytes, options),
    openEncoder: openerOf(options.encoders ?? createEncoderHost(configuration)),
  };
}

/** Refuses settings before they are queued. The host would refuse them too, but only once their job runs. */
export function requireAllowedEncoder(
  { encoders }: Configuration,
  settings: Pick<Settings, 'encoder'>,
): void {
  const encoder = encoderNameIn(settings);
  if (encoder !== null) requireListed(encoders, encoder);
}
