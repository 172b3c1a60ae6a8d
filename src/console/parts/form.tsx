import { cloneElement, useId, type ComponentProps, type ReactElement, type ReactNode } from 'react';

export interface FormValues {
  readonly text: (name: string) => string;
  /** Undefined where the field is empty. */
  readonly number: (name: string) => number | undefined;
  readonly isOn: (name: string) => boolean;
  /** The non-empty values of all fields with this name. */
  readonly all: (name: string) => string[];
}

function valuesOf(form: HTMLFormElement, submitter: HTMLElement | null): FormValues {
  const data = new FormData(form, submitter);
  const all = (name: string) => (data.getAll(name) as string[]).filter((value) => value.trim() !== '');
  const text = (name: string) => all(name).at(0)?.trim() ?? '';
  return {
    all,
    text,
    number: (name) => (text(name) ? Number(text(name)) : undefined),
    isOn: (name) => data.has(name),
  };
}

export function Form({
  onSubmit,
  children,
}: {
  onSubmit: (values: FormValues) => void;
  children: ReactNode;
}) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(valuesOf(event.currentTarget, event.nativeEvent.submitter));
      }}
      // A browser cannot show a validation message on a field in a collapsed section, so expand the section.
      onInvalid={({ target }) => (target as Element).closest('details')?.setAttribute('open', '')}
    >
      {children}
    </form>
  );
}

interface FieldProps {
  readonly label: string;
  readonly hint?: string;
  readonly children: ReactElement<ComponentProps<'input'>>;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {cloneElement(children, { id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Checkbox({ label, ...input }: { label: ReactNode } & ComponentProps<'input'>) {
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} />
      <span>{label}</span>
    </label>
  );
}

interface SelectProps extends Omit<FieldProps, 'children'> {
  readonly options: readonly (readonly [value: string, text: string])[];
  readonly name?: string;
  readonly value?: string;
  readonly defaultValue?: string;
  readonly onChange?: (value: string) => void;
}

export function Select({ label, hint, options, onChange, ...select }: SelectProps) {
  return (
    <Field label={label} hint={hint}>
      <select {...select} onChange={({ target }) => onChange?.(target.value)}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Collapsible({
  title,
  isOpen,
  children,
}: {
  title: string;
  isOpen?: boolean;
  children: ReactNode;
}) {
  return (
    <details open={isOpen}>
      <summary>{title}</summary>
      <div className="stack">{children}</div>
    </details>
  );
}
