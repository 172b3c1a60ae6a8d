// The settings that turn vectors into a classifier.
import { z } from 'zod';
import { KERNEL_NAMES } from './kernel-names.js';

const group = z
  .strictObject({
    categories: z
      .array(z.array(z.string().min(1)).min(1))
      .min(1)
      .describe(
        'The paths of the group’s categories, each from the top level down. A path includes its descendants, except those that a group lists separately.',
      ),
  })
  .meta({ id: 'CategoryGroup' })
  .describe('A group of categories, which one expert (a second-stage classifier) tells apart.');

export const balanceFields = {
  imbalance: z
    .enum(['NONE', 'ERROR_WEIGHTS', 'OVER_SAMPLE', 'DOWN_SIZE', 'EVEN_SAMPLE'])
    .meta({ id: 'Imbalance' })
    .describe(
      'How to make small categories count as much as large ones in training. Balancing raises the recall of small categories and lowers overall accuracy.',
    ),
  sampling: z
    .enum(['RANDOM', 'NEAR_BOUNDARY'])
    .meta({ id: 'Sampling' })
    .describe(
      'Which documents to repeat or keep first when `imbalance` resamples the training data: random ones, or those nearest the boundary with another category.',
    ),
  sampleSize: z
    .int()
    .min(2)
    .max(1e9)
    .nullable()
    .describe(
      'The total number of documents to aim for when `imbalance` resamples the training data. EVEN_SAMPLE requires it. OVER_SAMPLE and DOWN_SIZE bring each category to an equal share of this total or, without it, to the size of the largest and the smallest category respectively.',
    ),
};

export const structureFields = {
  method: z
    .enum(['SVM', 'ROCCHIO', 'NAIVE_BAYES', 'NEAREST_NEIGHBOURS', 'LEAST_SQUARES', 'NEURAL_NETWORK'])
    .meta({ id: 'Method' })
    .describe('The learning method: support vector machines (SVM), or a baseline to compare them with.'),
  structure: z
    .enum(['TWO_STAGE', 'FLAT'])
    .meta({ id: 'Structure' })
    .describe(
      'How the model is organised. In TWO_STAGE, a router chooses groups of categories, and each group’s expert chooses among its categories. FLAT has no router, and one expert for all categories.',
    ),
  multiclass: z
    .enum(['ONE_VS_ONE', 'DAG', 'ONE_VS_ALL'])
    .meta({ id: 'Multiclass' })
    .describe(
      'How binary SVMs choose among a group’s k categories. ONE_VS_ONE has an SVM for each pair of categories. DAG evaluates only k − 1 of those pairs, and gives a winner without probabilities. ONE_VS_ALL has an SVM for each category.',
    ),
  probabilities: z
    .boolean()
    .describe(
      'Whether the model gives probabilities. If false, it gives only the winning category, chosen by pairwise votes or by the largest margin.',
    ),
  grouping: z
    .enum(['TAXONOMY', 'CLUSTERING'])
    .meta({ id: 'Grouping' })
    .describe(
      'How categories are divided into groups for the router: by the top level of the taxonomy, or by clustering categories whose documents are similar.',
    ),
  groups: z
    .array(group)
    .describe(
      'Your own groups of categories, which are never split. Categories that you do not list are grouped according to `grouping`.',
    ),
  maxGroupSize: z.int().min(2).max(1000).describe('A group with more categories than this is split.'),
  routingMargin: z
    .number()
    .min(0)
    .max(10)
    .describe(
      'A text is also sent to the experts of groups whose router margin is within this distance of the best group’s margin. 0 sends each text to exactly one group.',
    ),
  categoryMargins: z
    .boolean()
    .describe('Trains a one-vs-all SVM for each category, in addition to the SVMs for pairs of categories.'),
  categoryLikelihoods: z
    .boolean()
    .describe(
      'Adds a naive Bayes likelihood to each category’s margin. Has no effect unless `categoryMargins` is on.',
    ),
};

export const topicFields = {
  multiLabel: z
    .boolean()
    .describe(
      'Trains an independent SVM for each category (then called a topic), so that a text may get several categories or none.',
    ),
  costRatioSearch: z
    .enum(['RANGE', 'FIXED', 'NONE'])
    .meta({ id: 'CostRatioSearch' })
    .describe(
      'Which values a multi-label model tries for each topic’s cost ratio j, the cost of a false negative relative to a false positive. RANGE goes from 1 to beyond the topic’s ratio of negative to positive documents, FIXED goes from 0.4 to 8, and NONE uses only 1.',
    ),
  costRatios: z
    .array(z.number().min(0.001).max(1e6))
    .max(100)
    .describe(
      'Your own values to try for a multi-label model’s cost ratio j. They replace the values that `costRatioSearch` would try.',
    ),
  thresholdSearch: z
    .boolean()
    .describe(
      'In a multi-label model, searches for the best margin threshold at which to assign each topic. If false, every threshold is 0.',
    ),
  beta: z
    .number()
    .min(0.01)
    .max(100)
    .describe(
      'The β of the F-score that a multi-label model maximises when it chooses each topic’s cost ratio and threshold. Values above 1 favour recall.',
    ),
};

export const tuningFields = {
  tune: z
    .boolean()
    .describe(
      'Before training, searches for better values of settings that you left out. The model’s settings record the values chosen.',
    ),
  tuneSeconds: z
    .number()
    .min(1)
    .max(86_400)
    .describe(
      'The time limit in seconds for the search that `tune` turns on. The final training is not included.',
    ),
};

export const solverFields = {
  kernel: z
    .enum(KERNEL_NAMES)
    .meta({ id: 'Kernel' })
    .describe(
      'The SVM’s kernel function. LINEAR is x·y, POLYNOMIAL is (γ x·y + r)ᵈ, RADIAL is exp(−γ‖x − y‖²) and SIGMOID is tanh(γ x·y + r).',
    ),
  gamma: z
    .number()
    .min(1e-12)
    .max(1e6)
    .nullable()
    .describe(
      'The γ of the polynomial, radial and sigmoid kernels. If left out, it is 1 divided by the mean squared length of the training vectors.',
    ),
  degree: z.int().min(1).max(10).describe('The degree d of the polynomial kernel.'),
  kernelOffset: z
    .number()
    .min(-1e6)
    .max(1e6)
    .describe('The constant r that the polynomial and sigmoid kernels add to γ x·y.'),
  solver: z
    .enum(['COORDINATE_DESCENT', 'SMO'])
    .meta({ id: 'Solver' })
    .describe('The algorithm that trains SVMs with the linear kernel. Other kernels always use SMO.'),
  cost: z
    .number()
    .min(1e-6)
    .max(1e9)
    .describe('The SVM’s C, the cost of a training error. Lower values regularise more strongly.'),
  costSearch: z
    .boolean()
    .describe(
      'Searches for the best C on held-out documents, starting from `cost`. The model’s settings record the value chosen.',
    ),
  adaptiveCosts: z
    .boolean()
    .describe('Scales C for each SVM by the sizes of its classes. If false, C is used exactly as given.'),
  loss: z
    .enum(['SQUARED_HINGE', 'HINGE'])
    .meta({ id: 'Loss' })
    .describe('The SVM loss function that the coordinate descent solver minimises. SMO always uses HINGE.'),
  tolerance: z
    .number()
    .min(1e-5)
    .max(0.5)
    .describe(
      'The coordinate descent solver stops when its duality gap is below this share of its objective value. Pair SVMs beside `categoryMargins` stop at 8 times this share.',
    ),
  smoTolerance: z
    .number()
    .min(1e-5)
    .max(1)
    .describe(
      'The SMO solver stops when no pair of variables violates the optimality conditions by more than this tolerance.',
    ),
  cacheMegabytes: z
    .int()
    .min(1)
    .max(3000)
    .describe(
      'The size in megabytes of the SMO solver’s cache of kernel values. Each thread has its own cache.',
    ),
  maxIterations: z
    .int()
    .min(1)
    .max(100_000)
    .describe(
      'A solver that has not converged stops, with a warning, after this many passes over the documents.',
    ),
  pruning: z
    .number()
    .min(0)
    .max(0.3)
    .describe(
      'Drops each weight of a linear SVM that is smaller than this share of that SVM’s largest weight, which makes the model smaller and faster. The share is 2.5 times as large for pair SVMs beside `categoryMargins`, and with `adaptiveCosts` 4 times as large where the categories have fewer than 12 documents on average.',
    ),
  neighbours: z
    .int()
    .min(1)
    .max(1000)
    .describe('How many of the nearest training documents vote in the method NEAREST_NEIGHBOURS.'),
  hiddenUnits: z
    .int()
    .min(1)
    .max(2000)
    .describe('The number of units in the hidden layer of the method NEURAL_NETWORK.'),
  epochs: z
    .int()
    .min(1)
    .max(1000)
    .describe('How many passes the method NEURAL_NETWORK makes over the training documents.'),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .describe(
      'The seed for every random choice in training. The same documents, settings and seed give the same model.',
    ),
};
