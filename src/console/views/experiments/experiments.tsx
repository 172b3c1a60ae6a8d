import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { useMay } from '../../client/viewer.js';
import { count, moment } from '../../parts/format.js';
import { Card, Page } from '../../parts/page.js';
import { inScreenWords } from '../../parts/screen-words.js';
import { Paged } from '../../parts/states.js';
import { StatusBadge } from '../../parts/status-badge.js';
import { byId, Table } from '../../parts/table.js';
import { StartStudy } from './start-study.js';
import { experimentTitle } from '../../parts/studies.js';

const EXPERIMENTS = graphql(
  `
    query Experiments($after: String) {
      experiments(first: 25, after: $after) {
        totalCount
        nodes {
          id
          name
          study
          createdAt
          running
          status
          error
          finishedCount
          corpus {
            name
          }
          trials(first: 0) {
            totalCount
          }
        }
        pageInfo {
          ...NextPage
        }
      }
    }
  `,
  [NEXT_PAGE],
);

export default function Experiments() {
  const query = usePages(EXPERIMENTS, {}, ({ experiments }) => experiments, {
    isChanging: (experiments) => experiments.some(({ running }) => running),
  });
  return (
    <Page title="Experiments" lead="Find out which settings matter for your own data.">
      {useMay('MANAGE') && <StartStudy />}
      <Card title="Newest first">
        <Paged query={query} empty="No experiment has run yet.">
          {(experiments) => (
            <Table
              label="Experiments"
              rows={experiments}
              keyOf={byId}
              columns={[
                {
                  title: 'Experiment',
                  cell: (each) => <Link href={`/experiments/${each.id}`}>{experimentTitle(each)}</Link>,
                },
                { title: 'Corpus', cell: ({ corpus }) => corpus?.name },
                {
                  title: 'Status',
                  cell: ({ status, error }) => (
                    <>
                      {status && <StatusBadge status={status} />}
                      {error && <small>{inScreenWords(error)}</small>}
                    </>
                  ),
                },
                {
                  title: 'Trials run',
                  kind: 'number',
                  cell: ({ finishedCount, trials: { totalCount } }) =>
                    totalCount > 0 && `${count(finishedCount)} of ${count(totalCount)}`,
                },
                { title: 'Started', kind: 'number', cell: ({ createdAt }) => moment(createdAt) },
              ]}
            />
          )}
        </Paged>
      </Card>
    </Page>
  );
}
