import { useApi } from '../../client/hooks.js';
import { referenceTo, defaultVersion, useVersions, type ListedVersion } from '../../client/lists.js';
import { useMay } from '../../client/viewer.js';
import { MeasuredOnSelect, VersionSelect } from '../../parts/choosers.js';
import { percent, points, settingText } from '../../parts/format.js';
import { Card, Page } from '../../parts/page.js';
import { Empty, Loaded } from '../../parts/states.js';
import { Table } from '../../parts/table.js';
import { useParameter } from '../../parts/url-state.js';
import { Promote } from './aliases.js';
import { EVALUATION, METRICS, type Evaluation } from './evaluation.js';
import { PairedTest, type Pair } from './paired-test.js';
import { ProbabilityPlots } from './probability-plots.js';

interface Side {
  readonly name: string;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly evaluation: Evaluation | null;
}

function change(before?: number | null, after?: number | null): string {
  return before == null || after == null ? '' : points(after - before);
}

/** Figures are subtracted only if both were measured on the same documents. */
function Differences({
  sides: [before, after],
  onSameDocuments,
}: {
  sides: readonly Side[];
  onSameDocuments: boolean;
}) {
  const settings = Object.keys({ ...before.settings, ...after.settings }).filter(
    (name) => settingText(before.settings[name]) !== settingText(after.settings[name]),
  );
  return (
    <>
      <div className="columns">
        <Card title="Metrics">
          <Table
            label="Metrics"
            rows={METRICS}
            columns={[
              { title: 'Metric', cell: ([, name]) => name },
              { title: before.name, kind: 'number', cell: ([field]) => percent(before.evaluation?.[field]) },
              { title: after.name, kind: 'number', cell: ([field]) => percent(after.evaluation?.[field]) },
              onSameDocuments && {
                title: 'Points',
                kind: 'number',
                cell: ([field]) => change(before.evaluation?.[field], after.evaluation?.[field]),
              },
            ]}
          />
        </Card>
        <Card title="Settings that differ">
          {settings.length === 0 ? (
            <Empty>Both have the same settings.</Empty>
          ) : (
            <Table
              label="Settings that differ"
              rows={settings}
              columns={[
                { title: 'Setting', cell: (name) => name },
                { title: before.name, cell: (name) => <code>{settingText(before.settings[name])}</code> },
                { title: after.name, cell: (name) => <code>{settingText(after.settings[name])}</code> },
              ]}
            />
          )}
        </Card>
      </div>
      <ProbabilityPlots
        evaluations={[before, after].flatMap(({ name, evaluation }) =>
          evaluation ? [[name, evaluation] as const] : [],
        )}
      />
    </>
  );
}

function SideBySide({ baseline, candidate, corpus }: Pair) {
  const before = useApi(EVALUATION, { model: baseline, corpus: corpus || null });
  const after = useApi(EVALUATION, { model: candidate, corpus: corpus || null });
  return (
    <Loaded query={before}>
      {({ model: first }) => (
        <Loaded query={after}>
          {({ model: second }) =>
            first && second ? (
              <Differences
                onSameDocuments={corpus !== ''}
                sides={[
                  { ...first, name: baseline },
                  { ...second, name: candidate },
                ]}
              />
            ) : (
              <Empty>There is no version {first ? candidate : baseline}.</Empty>
            )
          }
        </Loaded>
      )}
    </Loaded>
  );
}

/** The production version with the candidate's name, or else any version other than the candidate. */
function defaultBaseline(versions: readonly ListedVersion[], candidate?: ListedVersion): ListedVersion {
  const others = versions.filter((each) => each !== candidate);
  const namesakes = others.filter(({ name }) => name === candidate?.name);
  return defaultVersion(namesakes.length > 0 ? namesakes : others);
}

function Comparison({ versions }: { versions: readonly ListedVersion[] }) {
  const [givenBaseline, setBaseline] = useParameter('baseline');
  const [givenCandidate, setCandidate] = useParameter('candidate');
  const [corpus, setCorpus] = useParameter('corpus');
  const candidate = givenCandidate || referenceTo(versions[0]);
  const promotable = versions.find((each) => referenceTo(each) === candidate);
  const pair = {
    candidate,
    corpus,
    baseline: givenBaseline || referenceTo(defaultBaseline(versions, promotable)),
  };
  return (
    <>
      <div className="actions">
        <VersionSelect label="Baseline" versions={versions} value={pair.baseline} onChange={setBaseline} />
        <VersionSelect label="Candidate" versions={versions} value={candidate} onChange={setCandidate} />
        <MeasuredOnSelect value={corpus} onChange={setCorpus} />
        {useMay('MANAGE') && promotable && <Promote model={promotable} />}
      </div>
      {!corpus && (
        <p className="notice">
          Each version is measured on its own held-out documents, so the figures cannot be compared. To learn
          which is better, measure both on a corpus that neither has seen.
        </p>
      )}
      {corpus ? (
        <PairedTest pair={pair}>
          <SideBySide {...pair} />
        </PairedTest>
      ) : (
        <SideBySide {...pair} />
      )}
    </>
  );
}

export default function Compare() {
  return (
    <Page title="Compare two versions">
      <Loaded query={useVersions()}>
        {(versions) =>
          versions.length > 1 ? (
            <Comparison versions={versions} />
          ) : (
            <Empty>Train a second version first.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
