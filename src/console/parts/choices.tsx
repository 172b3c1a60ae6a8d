// The keyboard's way of choosing a category for a listing or a document.
import { useRef } from 'react';
import { useHotkeys } from 'react-hotkeys-hook';
import { CategoryPicker, isAssignable, type PickedCategory } from './category-picker.js';
import { Breadcrumb, Probability, type Text } from './values.js';

const DIGITS = ['1', '2', '3'];

/** Shift may be down, since some keyboards need it for digits. Holding a key down must not decide one thing after another. */
export const ONCE = {
  useKey: true,
  preventDefault: true,
  ignoreModifiers: true,
  ignoreEventWhen: ({ repeat, ctrlKey, metaKey, altKey }: KeyboardEvent) =>
    repeat || ctrlKey || metaKey || altKey,
};

export function WholeText({ of: { title, text, description } }: { of: Text }) {
  return (
    <blockquote className="listing" dir="auto" tabIndex={0}>
      {title && <strong>{title}</strong>}
      {[text, description].filter(Boolean).join('\n')}
    </blockquote>
  );
}

interface ChoicesProps {
  readonly taxonomy: string;
  readonly suggestions: readonly {
    readonly probability: number | null;
    readonly category: PickedCategory & { readonly retired: boolean; readonly assignable: boolean };
  }[];
  readonly onChoose: (category: PickedCategory) => void;
}

export function Choices({ taxonomy, suggestions, onChoose }: ChoicesProps) {
  const open = suggestions
    .filter(({ category }) => category.assignable && !category.retired)
    .slice(0, DIGITS.length);
  const picker = useRef<HTMLDivElement>(null);
  const choose = (category?: PickedCategory | null) => category && onChoose(category);
  useHotkeys(DIGITS, ({ key }) => void choose(open[DIGITS.indexOf(key)]?.category), ONCE);
  useHotkeys('s', () => picker.current?.querySelector('input')?.focus(), ONCE);
  return (
    <>
      <ol className="choices" aria-label="Suggestions">
        {open.map(({ category, probability }, at) => (
          <li key={category.id}>
            <button onClick={() => choose(category)} aria-keyshortcuts={DIGITS[at]}>
              <kbd>{DIGITS[at]}</kbd>
              <Breadcrumb path={category.path} />
              <Probability value={probability} />
            </button>
          </li>
        ))}
      </ol>
      <div ref={picker} onKeyDown={({ key, target }) => key === 'Escape' && (target as HTMLElement).blur()}>
        <CategoryPicker
          label="Or search for another category (S)"
          taxonomy={taxonomy}
          accepts={isAssignable}
          onPick={choose}
        />
      </div>
    </>
  );
}
