import { Field } from './form.js';

export function Secret({ label, secret }: { label: string; secret?: string | null }) {
  if (!secret) return null;
  return (
    <div className="notice success" role="status">
      <Field label={label} hint="Copy it now. It is shown only this once.">
        <input className="code" value={secret} readOnly onFocus={({ target }) => target.select()} />
      </Field>
    </div>
  );
}
