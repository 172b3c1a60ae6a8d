import type { ReactNode } from 'react';
import { useDebounce } from 'use-debounce';
import { kept, useKept } from '../../client/kept.js';
import { WithModel } from '../../parts/choosers.js';
import { Field } from '../../parts/form.js';
import { Card, Page } from '../../parts/page.js';
import { TYPING_PAUSE_MS } from '../../parts/search-field.js';
import { Empty } from '../../parts/states.js';
import { Answer } from './answer.js';

const EXAMPLE = 'Mountain bike, 21 gears, new tyres';
const ATTRIBUTE_LINE = /^([^:\n]*[^:\s][^:\n]*):(.*\S.*)$/gm;

const draft = kept('tried listing', { title: '', description: '', attributes: '' });

function attributesIn(lines: string): Record<string, string> | null {
  const entries = [...lines.matchAll(ATTRIBUTE_LINE)].map(
    ([, name, value]) => [name.trim(), value.trim()] as const,
  );
  return entries.length > 0 ? Object.fromEntries(entries) : null;
}

function Trial({ model, children }: { model: string; children: ReactNode }) {
  const typed = useKept(draft);
  const [settled] = useDebounce(typed, TYPING_PAUSE_MS);
  const [title, description] = [settled.title.trim(), settled.description.trim()];
  const bind = (name: keyof typeof typed) => ({
    value: typed[name],
    dir: 'auto',
    onChange: ({ target }: { target: { value: string } }) => draft.set({ ...typed, [name]: target.value }),
  });
  return (
    <div className="columns">
      <Card title="Listing">
        <Field label="Title">
          <input {...bind('title')} placeholder={EXAMPLE} autoComplete="off" autoFocus />
        </Field>
        <Field label="Description (optional)">
          <textarea {...bind('description')} rows={3} />
        </Field>
        <Field label="Attributes (optional)" hint="One a line, as a name, a colon and a value.">
          <textarea {...bind('attributes')} rows={2} placeholder={'brand: Trek\nprice: 340'} />
        </Field>
        {children}
      </Card>
      {model && (title || description) ? (
        <Answer
          listing={{ model, title, description, attributes: attributesIn(settled.attributes) }}
          isSettled={settled === typed}
        />
      ) : (
        <Card title="Suggestions">
          <Empty>
            {model ? (
              <>
                Type a listing, and its likeliest categories appear here.{' '}
                <button className="link" onClick={() => draft.set({ ...typed, title: EXAMPLE })}>
                  Use the example.
                </button>
              </>
            ) : (
              'Type a model’s name first, such as “demo”. This key may use models, but not list them.'
            )}
          </Empty>
        </Card>
      )}
    </div>
  );
}

export default function Try() {
  return (
    <Page title="Try a listing" lead="See where a model would file it, how sure it is, and why.">
      <WithModel>{(model, chooser) => <Trial model={model}>{chooser}</Trial>}</WithModel>
    </Page>
  );
}
