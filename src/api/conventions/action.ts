import {
  Arg,
  type ClassType,
  Field,
  type MiddlewareFn,
  Mutation,
  ObjectType,
  UseMiddleware,
} from 'type-graphql';
import { isRefusal } from '../../platform/errors.js';
import type { Context } from '../context.js';
import { createLoaders } from '../loaders/loaders.js';
import { UserError, userError } from './user-error.js';

/** What every mutation's payload extends. Its other fields must be nullable, for when the input is refused. */
@ObjectType()
export abstract class Payload {
  @Field(() => [UserError], { description: 'What was refused, and why. Empty when all went through.' })
  userErrors!: UserError[];
}

const answerWithPayload: MiddlewareFn<Context> = async ({ context }, next) => {
  try {
    return { userErrors: [], ...((await next()) as object) };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    return { userErrors: [userError(error)] };
  } finally {
    context.loaders = createLoaders(context);
  }
};

/** Declares a mutation whose refusals become `userErrors`. */
export function Action(payload: () => ClassType<Payload>, options: { name?: string; description: string }) {
  const decorate: MethodDecorator = (target, key, descriptor) => {
    Mutation(payload, options)(target, key, descriptor);
    UseMiddleware(answerWithPayload)(target, key, descriptor);
  };
  return decorate;
}

/** Declares a mutation's one argument. */
export function Input(type: () => ClassType) {
  return Arg('input', type, { description: 'What the mutation acts on.' });
}
