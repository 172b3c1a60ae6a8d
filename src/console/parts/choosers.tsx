import { referenceTo, useCorpora, type Version } from '../client/lists.js';
import { Select } from './form.js';
import { Failure } from './states.js';

interface ChooserProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** Its value is a reference, such as `shop@3`. */
export function VersionSelect({ versions, ...select }: ChooserProps & { versions: readonly Version[] }) {
  const options = versions.map((version): [string, string] => {
    const reference = referenceTo(version);
    return [
      reference,
      version.aliases.length > 0 ? `${reference} (${version.aliases.join(', ')})` : reference,
    ];
  });
  const isListed = options.some(([reference]) => reference === select.value);
  return <Select {...select} options={isListed ? options : [[select.value, select.value], ...options]} />;
}

/** Its value is a corpus's name, or empty for the documents held out from training. */
export function MeasuredOnSelect(select: Omit<ChooserProps, 'label'>) {
  const { data = [], error } = useCorpora();
  const corpora = data.map(({ name }) => [name, `The corpus ${name}`] as const);
  return (
    <>
      <Select {...select} label="Measured on" options={[['', 'Held-out documents'], ...corpora]} />
      <Failure error={error} />
    </>
  );
}
