import { useState } from 'react';
import { Checkbox, Collapsible, Field, Select } from '../parts/form.js';
import { sentenceCase } from '../parts/format.js';
import { CONTROLS } from '../parts/screen-words.js';
import { Table } from '../parts/table.js';
import { labelRole, roleOf, withRole, type FileColumn, type Reading } from './reading.js';

export const ENCODINGS = [
  ['', 'Unicode (UTF-8 or UTF-16)'],
  ['windows-1252', 'Western European'],
  ['windows-1250', 'Central European'],
  ['windows-1251', 'Cyrillic'],
  ['windows-1253', 'Greek'],
  ['windows-1254', 'Turkish'],
  ['windows-1255', 'Hebrew'],
  ['windows-1256', 'Arabic'],
  ['windows-1257', 'Baltic'],
  ['windows-874', 'Thai'],
  ['macintosh', 'Older Macs'],
  ['shift_jis', 'Japanese'],
  ['gb18030', 'Simplified Chinese'],
  ['big5', 'Traditional Chinese'],
  ['euc-kr', 'Korean'],
  ['utf-16le', 'UTF-16 without a byte order mark'],
] as const;

interface FileOptionsProps {
  /** As the last job found them. */
  readonly columns: readonly FileColumn[];
  readonly reading: Reading;
  readonly onChange: (reading: Reading) => void;
  readonly readsLabels?: boolean;
  readonly isNeeded: boolean;
}

function Columns({ columns: latest, reading, onChange, readsLabels }: FileOptionsProps) {
  const columns = reading.found.length > 0 ? reading.found : latest;
  const levelCount = columns.filter((column) => roleOf(column, columns, reading).startsWith('LABEL')).length;
  const levels = Array.from({ length: levelCount + 1 }, (_, at) => [
    labelRole(at + 1),
    at === 0 ? 'Category' : `Category, level ${at + 1}`,
  ]);
  const plain = (...roles: string[]) => roles.map((role) => [role, sentenceCase(role)]);
  const options = [
    ['', 'Not read'],
    ...plain('TEXT', 'TITLE', 'DESCRIPTION', 'ATTRIBUTE', 'ID'),
    ...(readsLabels ? [...plain('ITEM_GROUP'), ...levels] : []),
  ];
  function select(column: FileColumn) {
    const role = roleOf(column, columns, reading);
    return (
      <select
        aria-label={`Read ${column.name || `column ${column.number}`} as`}
        value={role}
        onChange={({ target }) => onChange(withRole(reading, columns, column.number, target.value))}
      >
        {[...options, ...(options.some(([value]) => value === role) ? [] : plain(role))].map(
          ([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ),
        )}
      </select>
    );
  }
  if (columns.length === 0) return null;
  return (
    <Table
      label="Columns"
      rows={columns}
      columns={[
        { title: 'Column', cell: ({ number, name }) => name || number },
        { title: 'Read as', cell: select },
        { title: 'First value', kind: 'text', cell: ({ example }) => example },
      ]}
    />
  );
}

export function FileOptions(props: FileOptionsProps) {
  const { reading, onChange, readsLabels, isNeeded } = props;
  const [outdated, setOutdated] = useState<readonly FileColumn[]>();
  // Any option but a separator may give the file other columns.
  const set = (name: string) => (value: string) => {
    const keepsColumns = name.endsWith('separator');
    if (!keepsColumns) setOutdated(props.columns);
    onChange({
      ...(keepsColumns ? reading : { found: [], roles: {} }),
      options: { ...reading.options, [name]: value },
    });
  };
  const valueOf = (name: string): string => reading.options[name] ?? '';
  const field = (name: keyof typeof CONTROLS, example: string) => (
    <Field label={CONTROLS[name]}>
      <input value={valueOf(name)} placeholder={example} onChange={({ target }) => set(name)(target.value)} />
    </Field>
  );
  return (
    <>
      {props.columns === outdated && outdated.length > 0 ? (
        <p className="muted">The columns will show once the file has been read this way.</p>
      ) : (
        <Columns {...props} />
      )}
      <Collapsible title="Read it another way" isOpen={isNeeded}>
        <div className="fields">
          <Select
            label={CONTROLS.encoding}
            options={ENCODINGS}
            value={valueOf('encoding')}
            onChange={set('encoding')}
          />
          {field('sheet', 'The first')}
          {readsLabels && field('level-separator', '>')}
          {readsLabels && field('label-separator', '|')}
        </div>
        <Checkbox
          label={CONTROLS['no-header']}
          checked={valueOf('no-header') !== ''}
          onChange={({ target }) => set('no-header')(target.checked ? 'true' : '')}
        />
      </Collapsible>
    </>
  );
}
