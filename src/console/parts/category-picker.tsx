import { useMutation } from '@tanstack/react-query';
import { useCombobox } from 'downshift';
import type { ResultOf } from 'gql.tada';
import { useState, type KeyboardEvent } from 'react';
import { useDebounce } from 'use-debounce';
import { graphql } from '../client/graphql.js';
import { useApi } from '../client/hooks.js';
import { request } from '../client/http.js';
import { TYPING_PAUSE_MS } from './search-field.js';
import { Failure } from './states.js';
import { Breadcrumb } from './values.js';

const MATCHES = graphql(`
  query CategoryMatches($taxonomy: String!, $search: String!) {
    taxonomy(name: $taxonomy) {
      categories(search: $search, first: 100) {
        nodes {
          id
          path
          assignable
          ancestors {
            id
          }
        }
      }
    }
  }
`);

type Matches = ResultOf<typeof MATCHES>;
type Match = NonNullable<Matches['taxonomy']>['categories']['nodes'][number];

export interface PickedCategory {
  readonly id: string;
  readonly path: readonly string[];
}

interface CategoryPickerProps {
  readonly label: string;
  /** The name of the taxonomy to search. */
  readonly taxonomy: string;
  readonly initial?: PickedCategory | null;
  /** Only categories that pass are offered. */
  readonly accepts?: (category: Match) => boolean;
  /** Called for every choice, also of the same category, and with null when the user edits the text. */
  readonly onPick: (category: PickedCategory | null) => void;
}

const MOST_SHOWN = 8;
const CHANGE = useCombobox.stateChangeTypes;

export const isAssignable = ({ assignable }: Match): boolean => assignable;

export const isOutside =
  (branchId: string) =>
  ({ id, ancestors }: Match): boolean =>
    id !== branchId && !ancestors.some((ancestor) => ancestor.id === branchId);

export function CategoryPicker({
  label,
  taxonomy,
  initial = null,
  accepts = () => true,
  onPick,
}: CategoryPickerProps) {
  const [{ text, picked }, setState] = useState({ text: initial?.path.at(-1) ?? '', picked: initial });
  const typed = text.trim();
  const [search] = useDebounce(typed, TYPING_PAUSE_MS);
  const matches = useApi(MATCHES, search ? { taxonomy, search } : null);
  const offered = (data?: Matches) => data?.taxonomy?.categories.nodes.filter(accepts).slice(0, MOST_SHOWN);
  // Hide the matches of an earlier search, so that Enter cannot pick one of them.
  const found = search === typed ? offered(matches.data) : undefined;
  // Searches at once if the user presses Enter before the matches have loaded.
  const early = useMutation({ mutationFn: (words: string) => request(MATCHES, { taxonomy, search: words }) });

  function change(category: PickedCategory | null, newText = category?.path.at(-1) ?? ''): void {
    setState({ text: newText, picked: category });
    early.reset();
    onPick(category);
  }
  const box = useCombobox<PickedCategory>({
    items: found ?? [],
    itemToString: (category) => category?.path.at(-1) ?? '',
    defaultHighlightedIndex: 0,
    inputValue: text,
    selectedItem: null,
    // Leaving the field, as with Tab, would otherwise choose the highlighted match.
    stateReducer: (_, { type, changes }) =>
      type === CHANGE.InputBlur ? { ...changes, selectedItem: null } : changes,
    onSelectedItemChange: ({ selectedItem }) => selectedItem && change(selectedItem),
  });
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape' && text) {
      // Keeps a dialog around the field open.
      event.preventDefault();
      change(null);
    }
    if (event.key !== 'Enter' || !typed || (box.isOpen && found)) return;
    Object.assign(event.nativeEvent, { preventDownshiftDefault: true });
    if (picked && !box.isOpen) return onPick(picked);
    event.preventDefault();
    early.mutate(typed, { onSuccess: (data) => box.selectItem(offered(data)?.at(0) ?? null) });
  }
  return (
    <div className="field picker">
      <label {...box.getLabelProps()}>{label}</label>
      <input
        placeholder="Type part of its name"
        {...box.getInputProps({
          onKeyDown,
          // A form would otherwise be sent as if the field were empty.
          ref: (input: HTMLInputElement | null) =>
            input?.setCustomValidity(
              typed && !picked ? 'Choose one of the matches, or empty this field.' : '',
            ),
          onChange: ({ currentTarget }) => change(null, currentTarget.value),
        })}
      />
      <ul {...box.getMenuProps()}>
        {box.isOpen &&
          found?.map((item, index) => (
            <li
              key={item.id}
              className={index === box.highlightedIndex ? 'highlighted' : undefined}
              {...box.getItemProps({ item, index })}
            >
              <Breadcrumb path={item.path} />
            </li>
          ))}
      </ul>
      {picked && (
        <small>
          <Breadcrumb path={picked.path} />
        </small>
      )}
      {!picked && found?.length === 0 && <small role="status">No category that can be chosen matches.</small>}
      <Failure error={matches.error ?? early.error} />
    </div>
  );
}
