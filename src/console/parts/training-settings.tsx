// Form fields for the most common training settings, and a JSON field for all others.
import type { graphql } from '../client/graphql.js';
import { Checkbox, Field, Select, type FormValues } from './form.js';
import { CONTROLS } from './screen-words.js';

type TrainingSettings = ReturnType<typeof graphql.scalar<'TrainingSettings'>>;

const PRESETS = [
  ['', 'None: the most accurate'],
  ['FAST', 'Fast: words only'],
  ['CLASSIC', 'Classic: the textbook pipeline'],
  ['TOPICS', 'Topics: the textbook multi-label pipeline'],
] as const;

const ENCODERS = [
  ['', 'Only where labels are few'],
  ['ENGLISH', 'English'],
  ['MULTILINGUAL', 'Multilingual'],
  ['NONE', 'None'],
] as const;

export function EncoderSelect(select: { value?: string; onChange?: (value: string) => void }) {
  return (
    <Select
      {...select}
      label="Encoder"
      name="encoder"
      options={ENCODERS}
      hint="An encoder knows what words mean. The server downloads it once."
    />
  );
}

function validationMessageOf(json: string): string {
  try {
    const value: unknown = JSON.parse(json.trim() || '{}');
    return value?.constructor === Object ? '' : 'Write the settings between { and }.';
  } catch (error) {
    return `This is not JSON: ${(error as Error).message}`;
  }
}

export function settingsOf(values: FormValues): TrainingSettings {
  return {
    preset: (values.text('preset') || undefined) as TrainingSettings['preset'],
    encoder: values.text('encoder') || undefined,
    multiLabel: values.isOn('multiLabel') || undefined,
    tune: values.isOn('tune') || undefined,
    ...(JSON.parse(values.text('json') || '{}') as TrainingSettings),
  };
}

export function SettingsJson() {
  return (
    <Field label="Any other settings, as JSON" hint="The manual’s page on settings lists them all.">
      <textarea
        name="json"
        className="code"
        rows={2}
        spellCheck={false}
        placeholder='{ "language": "nl", "stemming": true }'
        onChange={({ target }) => target.setCustomValidity(validationMessageOf(target.value))}
      />
    </Field>
  );
}

export function SettingsFields() {
  return (
    <>
      <Select label="Preset" name="preset" options={PRESETS} />
      <Checkbox name="multiLabel" label={CONTROLS.multiLabel} />
      <Checkbox name="tune" label="Search for better settings first, for up to five minutes" />
      <SettingsJson />
    </>
  );
}
