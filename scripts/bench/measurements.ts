// Each measurement runs in a process of its own, so that none warms the code or swells the memory of another.
import { crossValidate } from './ablations.js';
import { measureEncoder } from './encoders.js';
import { measureHttp } from './http.js';
import { measureLargeTree } from './large-trees.js';
import { measureLoading, measureServing, measureTraining } from './library.js';
import { measureScale } from './scale.js';
import { measureTopics } from './topics.js';

const MEASUREMENTS = {
  measureTraining,
  measureServing,
  measureLoading,
  measureHttp,
  measureEncoder,
  measureScale,
  measureLargeTree,
  measureTopics,
  crossValidate,
};
export type Measurements = typeof MEASUREMENTS;

const [name, input] = process.argv.slice(2) as [keyof Measurements, string];
console.log(JSON.stringify(await MEASUREMENTS[name](JSON.parse(input) as never)));
