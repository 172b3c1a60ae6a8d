import { Field, ObjectType } from 'type-graphql';
import type { ItemRefusal } from '../../platform/base/batch.js';
import { isRefusal, type Refusal } from '../../platform/base/errors.js';
import { describedEnum } from './described-enum.js';

/** These codes are top-level errors even in a mutation, since changing the input would not help. */
const NOT_OF_INPUT = [
  'FORBIDDEN',
  'STORAGE_FULL',
  'OUT_OF_MEMORY',
  'UNAVAILABLE',
  'ENCODER_UNAVAILABLE',
] as const;

export function isUserError(error: unknown): error is Refusal {
  return isRefusal(error) && !NOT_OF_INPUT.some((code) => code === error.code);
}

const UserErrorCode = describedEnum<Exclude<Refusal['code'], (typeof NOT_OF_INPUT)[number]>>(
  'UserErrorCode',
  'The reason why a mutation’s input was refused.',
  {
    INVALID_INPUT: 'A value is missing, malformed or not allowed here.',
    INVALID_SETTINGS: 'A training setting is out of range, or conflicts with another setting.',
    INVALID_FILE: 'A file of documents cannot be read.',
    INVALID_MODEL_FILE: 'A model file is damaged, or was written by a later release.',
    LIMIT_EXCEEDED: 'A value exceeds a limit, such as the length of a text or the size of a batch.',
    NOT_FOUND: 'No object has the given id or name.',
    ALREADY_EXISTS: 'Another object already has the given name or external id.',
    IN_USE:
      'The object cannot be deleted or changed, because another object or an unfinished job depends on it.',
    CONFLICT: 'Someone else has changed the object meanwhile. The message says how.',
    AMBIGUOUS_LABEL: 'Several categories have the label’s name, so the label must give the full path.',
    UNKNOWN_CATEGORY: 'A label is not in the taxonomy, and the corpus may not add categories.',
    UNTRAINABLE: 'There are too few usable documents or categories to train a model.',
  },
);

@ObjectType({
  simpleResolvers: true,
  description: 'A problem with a mutation’s input, which the caller can correct.',
})
export class UserError {
  @Field(() => UserErrorCode, { description: 'The kind of problem, as a code for programs.' })
  code!: Refusal['code'];

  @Field(() => [String], {
    nullable: true,
    description:
      'The path to the refused value within `input`, such as `["listings", "3", "text"]`. Indexes start at 0. Null if the problem is not with one value.',
  })
  field!: string[] | null;

  @Field(() => String, { description: 'A description of the problem, for people to read.' })
  message!: string;
}

export function userError({ code, field, message }: Refusal, within: string[] = []): UserError {
  const path = [...within, ...(field ? field.split('.') : [])];
  return { code, field: path.length > 0 ? path : null, message };
}

/** A user error for each refused item of the input list `listField`. */
export function itemErrors(listField: string, refusals: readonly ItemRefusal[]): UserError[] {
  return refusals.map(({ index, error }) => userError(error, [listField, String(index)]));
}
