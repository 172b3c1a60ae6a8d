// The only place where the stored form of a model meets the form in memory. They are alike today, so neither function
// converts anything. A change to `Model` stops this file from compiling, until it is converted here or the file gets a
// new version.
import type { z } from 'zod';
import type { Model } from '../model.js';
import { upgradeVersion1 } from './version-1.js';
import { modelVersion2 } from './version-2.js';

/** The first turns version 1 into version 2, the next would turn 2 into 3, and so on. */
const UPGRADES = [upgradeVersion1];
const latestVersion = modelVersion2;

export const MODEL_FILE_VERSION = UPGRADES.length + 1;

/** Throws a `ZodError` where `stored` is not a model of that version. */
export function modelFromStored(stored: unknown, version: number): Model {
  const latest = UPGRADES.slice(version - 1).reduce((older, upgrade) => upgrade(older), stored);
  // Compiling the schema would take longer than the one reading that most processes make.
  return latestVersion.parse(latest, { jitless: true });
}

/** Parsing refuses a field that the stored form lacks, and gives every file the same order of fields. */
export function modelToStored(model: Model): object {
  return latestVersion.parse(model satisfies z.infer<typeof latestVersion>);
}
