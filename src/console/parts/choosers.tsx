import { use, type ReactNode } from 'react';
import {
  defaultVersion,
  referenceTo,
  useCorpora,
  useTaxonomies,
  useVersions,
  type ListedVersion,
  type Version,
} from '../client/lists.js';
import { useMay, ViewerContext } from '../client/viewer.js';
import { FirstSteps } from './first-steps.js';
import { Select } from './form.js';
import { SearchField } from './search-field.js';
import { Failure, Loaded } from './states.js';
import { useParameter } from './url-state.js';

interface ChooserProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** Chooses a model version. The value is a model reference, such as `shop@3`. */
export function VersionSelect({
  versions,
  ...select
}: ChooserProps & { versions: readonly Version[]; hint?: string }) {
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

/** Chooses what to evaluate on. The value is a corpus name, or empty for the held-out documents. */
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

/** Chooses a taxonomy's id, or none. It is hidden while there is only one. */
export function TaxonomySelect(select: Omit<ChooserProps, 'label'>) {
  const { data = [] } = useTaxonomies();
  if (data.length < 2) return null;
  return (
    <Select
      {...select}
      label="Taxonomy"
      options={[['', 'All'], ...data.map(({ id, name }) => [id, name] as const)]}
    />
  );
}

interface WithModelProps {
  /** `model` is a reference, or empty while none is named. `chooser` is the control that changes it. */
  readonly children: (model: string, chooser: ReactNode) => ReactNode;
}

function hintFor(model: string, versions: readonly ListedVersion[]): string | undefined {
  const chosen = versions.find((version) => referenceTo(version) === model);
  const newest = versions.find(({ name }) => name === chosen?.name);
  if (!chosen || !newest) return undefined;
  return `For the taxonomy ${chosen.taxonomy.name}.${newest === chosen ? '' : ` ${referenceTo(newest)} is newer.`}`;
}

function WithListedModel({ children }: WithModelProps) {
  const [chosen, choose] = useParameter('model');
  return (
    <Loaded query={useVersions()}>
      {(versions) => {
        if (versions.length === 0) return <FirstSteps />;
        const model = chosen || referenceTo(defaultVersion(versions));
        return children(
          model,
          <VersionSelect
            label="Model"
            versions={versions}
            value={model}
            hint={hintFor(model, versions)}
            onChange={choose}
          />,
        );
      }}
    </Loaded>
  );
}

/** Asks for a model's name, because a key without the scope ANALYZE may not list the models. */
function WithNamedModel({ children }: WithModelProps) {
  const [chosen, choose] = useParameter('model');
  const { limits } = use(ViewerContext);
  const model = chosen || (limits?.models.at(0) ?? '');
  return children(model, <SearchField label="Model name" initial={model} onSearch={choose} />);
}

/** Keeps the chosen model in the URL parameter `model`. */
export function WithModel(props: WithModelProps) {
  return useMay('ANALYZE') ? <WithListedModel {...props} /> : <WithNamedModel {...props} />;
}
