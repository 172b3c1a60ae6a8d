import type { z } from 'zod';
import { answerByNameField, encoderField, inputField, termFields, textFields } from './feature-fields.js';
import { balanceFields, solverFields, structureFields, topicFields, tuningFields } from './learner-fields.js';

/** The one definition of the settings: validation, the GraphQL input and the manual's table follow from it. */
export const settingFields = {
  input: inputField,
  encoder: encoderField,
  answerByName: answerByNameField,
  ...textFields,
  ...termFields,
  ...balanceFields,
  ...structureFields,
  ...topicFields,
  ...solverFields,
  ...tuningFields,
};

export type Settings = z.infer<z.ZodObject<typeof settingFields>>;

/** The encoder that the settings ask for, if any. */
export const encoderNameIn = ({ encoder }: Pick<Settings, 'encoder'>): string | null =>
  encoder?.toUpperCase() === 'NONE' ? null : encoder;
