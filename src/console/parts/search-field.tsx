import { useDebouncedCallback } from 'use-debounce';
import { Field } from './form.js';

export const TYPING_PAUSE_MS = 150;

interface SearchFieldProps {
  readonly label: string;
  readonly initial?: string;
  readonly onSearch: (search: string) => void;
}

export function SearchField({ label, initial, onSearch }: SearchFieldProps) {
  const search = useDebouncedCallback(onSearch, TYPING_PAUSE_MS);
  return (
    <Field label={label}>
      <input type="search" defaultValue={initial} onChange={({ target }) => search(target.value.trim())} />
    </Field>
  );
}
