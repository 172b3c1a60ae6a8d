import type { ResultOf } from 'gql.tada';
import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { PRODUCTION, referenceTo, useVersions } from '../../client/lists.js';
import { useMay } from '../../client/viewer.js';
import { FirstSteps } from '../../parts/first-steps.js';
import { count, moment, percent } from '../../parts/format.js';
import { Card, Page } from '../../parts/page.js';
import { Loaded, Paged } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { urlOf } from '../../parts/url-state.js';
import { Aliases, Promote, RollBack } from './aliases.js';
import { Retraining } from './retraining.js';

const VERSIONS = graphql(
  `
    query Versions($name: String!, $after: String) {
      models(name: $name, first: 5, after: $after) {
        totalCount
        nodes {
          id
          name
          version
          aliases
          createdAt
          documentCount
          evaluation {
            accuracy
            macroF1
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

type Version = ResultOf<typeof VERSIONS>['models']['nodes'][number];

function Actions({ model }: { model: Version }) {
  const isLive = model.aliases.includes(PRODUCTION);
  return (
    <>
      {!isLive && (
        <Link className="button" href={urlOf('/models/compare', { candidate: referenceTo(model) })}>
          Compare
        </Link>
      )}
      {useMay('MANAGE') && <Promote model={model} />}
    </>
  );
}

function Versions({ name }: { name: string }) {
  const query = usePages(VERSIONS, { name }, ({ models }) => models);
  const mayManage = useMay('MANAGE');
  return (
    <Card title={name} actions={mayManage && <RollBack name={name} />}>
      <Paged query={query}>
        {(versions) => (
          <Table
            label={`Versions of ${name}`}
            rows={versions}
            keyOf={byId}
            columns={[
              {
                title: 'Version',
                cell: (model) => <Link href={`/models/${model.id}`}>{referenceTo(model)}</Link>,
              },
              { title: 'Aliases', cell: (model) => <Aliases aliases={model.aliases} /> },
              { title: 'Accuracy', kind: 'number', cell: ({ evaluation }) => percent(evaluation?.accuracy) },
              { title: 'Macro F1', kind: 'number', cell: ({ evaluation }) => percent(evaluation?.macroF1) },
              { title: 'Documents', kind: 'number', cell: ({ documentCount }) => count(documentCount) },
              { title: 'Trained', kind: 'number', cell: ({ createdAt }) => moment(createdAt) },
              { title: 'Actions', kind: 'controls', cell: (model) => <Actions model={model} /> },
            ]}
          />
        )}
      </Paged>
      {mayManage && <Retraining name={name} />}
    </Card>
  );
}

export default function Models() {
  const query = useVersions();
  return (
    <Page
      title="Models"
      lead="Each training adds a version, measured on documents held out from it. Requests go to the one in production."
      actions={
        (query.data?.length ?? 0) > 1 && (
          <Link className="button" href="/models/compare">
            Compare two versions
          </Link>
        )
      }
    >
      <Loaded query={query}>
        {(versions) =>
          versions.length === 0 ? (
            <FirstSteps />
          ) : (
            [...new Set(versions.map(({ name }) => name))].map((name) => <Versions key={name} name={name} />)
          )
        }
      </Loaded>
    </Page>
  );
}
