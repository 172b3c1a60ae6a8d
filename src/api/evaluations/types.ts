import { Field, Float, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../conventions/connection.js';

@ObjectType('Evaluation', {
  simpleResolvers: true,
  description:
    'How a model did on documents that it had not seen. Shares run from 0 to 1; an abstention is an error.',
})
export class EvaluationType {
  @Field(() => Int, { description: 'How many documents were evaluated.' })
  documentCount!: number;

  @Field(() => Float, { description: 'The share that got the right category.' })
  accuracy!: number;

  @Field(() => Float, { description: 'The mean F1 of the categories that have support.' })
  macroF1!: number;

  @Field(() => Float, {
    description: 'Their mean recall, in which a small category counts as much as a large one.',
  })
  macroRecall!: number;

  @Field(() => Float, { description: 'F1 over all documents together.' })
  microF1!: number;

  @Field(() => Float, {
    nullable: true,
    description: 'How often the router’s first choice was right. Null with one group.',
  })
  routerAccuracy!: number | null;

  @Field(() => Float, {
    nullable: true,
    description:
      'The mean gap between an answer’s probability and how often it is right. Null without probabilities.',
  })
  calibrationError!: number | null;
}

@ObjectType('CategoryMetrics', { simpleResolvers: true, description: 'How a model did on one category.' })
export class CategoryMetricsType {
  @Field(() => Float, {
    nullable: true,
    description: 'How often it was right as the answer. Null where it never was the answer.',
  })
  precision!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The share of its documents that were found. Null without support.',
  })
  recall!: number | null;

  @Field(() => Float, {
    nullable: true,
    description: 'The harmonic mean of precision and recall. Null without support.',
  })
  f1!: number | null;

  @Field(() => Int, { description: 'How many evaluated documents belong to it.' })
  support!: number;
}

@ObjectType('Confusion', { simpleResolvers: true, description: 'One category mistaken for another.' })
export class ConfusionType {
  @Field(() => Int, { description: 'How many documents this happened to.' })
  count!: number;
}

export const CategoryMetricsConnection = connectionOf('CategoryMetrics', CategoryMetricsType);
export const ConfusionConnection = connectionOf('Confusion', ConfusionType);
