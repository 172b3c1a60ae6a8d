import { dot, line, rectY, ruleY } from '@observablehq/plot';
import type { ResultOf } from 'gql.tada';
import { graphql } from '../../client/graphql.js';
import { useOne } from '../../client/hooks.js';
import { referenceTo, defaultVersion, useVersions } from '../../client/lists.js';
import { VersionSelect } from '../../parts/choosers.js';
import { count, counted, percent } from '../../parts/format.js';
import { Card, Page } from '../../parts/page.js';
import { Empty, Loaded, Warnings } from '../../parts/states.js';
import { Table } from '../../parts/table.js';
import { useParameter } from '../../parts/url-state.js';
import { ACCENT, FAINT, Figure, percentAxis, WARM } from '../../plots/figure.js';

const DAYS = graphql(`
  query Days($model: String!) {
    model(ref: $model) {
      days(first: 90) {
        nodes {
          date
          volume
          neededVolume
          abstentionCount
          meanConfidence
          expectedConfidence
          unknownWordShare
          expectedUnknownWordShare
          reviewedCount
          reviewedAccuracy
          driftWarnings {
            message
          }
        }
      }
    }
  }
`);

type Day = NonNullable<ResultOf<typeof DAYS>['model']>['days']['nodes'][number];

const DAY_MS = 86_400_000;
const LEAST_DAYS = 7;

const dateOf = ({ date }: Day): Date => new Date(date);
const colourOf = ({ driftWarnings }: Day): string => (driftWarnings.length > 0 ? WARM : ACCENT);

/** `days` must be sorted newest first. */
function timeAxis(days: readonly Day[]) {
  const last = Date.parse(days[0].date);
  const first = Math.min(Date.parse(days[days.length - 1].date), last - (LEAST_DAYS - 1) * DAY_MS);
  return {
    type: 'utc',
    label: null,
    tickSpacing: 100,
    tickFormat: '%-d %b',
    domain: [first - DAY_MS / 2, last + DAY_MS / 2],
  } as const;
}

interface ShareProps {
  readonly title: string;
  readonly days: readonly Day[];
  readonly field: 'meanConfidence' | 'unknownWordShare' | 'reviewedAccuracy';
  readonly expected?: number | null;
  readonly lead: string;
}

function Share({ title, lead, days, field, expected }: ShareProps) {
  const known = days.filter((day) => day[field] !== null);
  const at = { x: dateOf, y: field };
  return (
    <Card title={title} lead={lead}>
      {known.length === 0 ? (
        <Empty>There is no figure for these days.</Empty>
      ) : (
        <Figure
          label={`${title} by day`}
          draw={() => ({
            height: 220,
            x: timeAxis(days),
            y: { ...percentAxis(null), zero: true },
            marks: [
              expected == null ? null : ruleY([expected], { stroke: FAINT, strokeDasharray: '4 4' }),
              line(known, { ...at, stroke: ACCENT }),
              dot(known, {
                ...at,
                r: 3.5,
                fill: colourOf,
                title: (day: Day) => `${day.date}\n${percent(day[field])}`,
                tip: true,
              }),
            ],
          })}
        />
      )}
    </Card>
  );
}

function Volume({ days }: { days: readonly Day[] }) {
  const edge = (side: number) => (day: Day) => new Date(Date.parse(day.date) + side * 0.4 * DAY_MS);
  const describe = ({ date, volume }: Day) => `${date}\n${count(volume)}`;
  return (
    <Card title="Listings" lead="Days with a warning are orange.">
      <Figure
        label="Listings by day"
        draw={() => ({
          height: 220,
          x: timeAxis(days),
          y: { label: null, grid: true, nice: true, ticks: 4 },
          marks: [
            rectY(days, {
              x1: edge(-1),
              x2: edge(1),
              y: 'volume',
              fill: colourOf,
              title: describe,
              tip: true,
            }),
          ],
        })}
      />
    </Card>
  );
}

const tooFew = ({ volume, neededVolume }: Day): string =>
  volume < neededVolume ? `Not checked: that takes ${count(neededVolume)} listings in a day.` : '';

/** The verdict on the last active day, and the warnings of the days before it. */
function Verdict({ days: [last, ...earlier] }: { days: readonly Day[] }) {
  const warningsOf = ({ date, driftWarnings }: Day) =>
    driftWarnings.map(({ message }) => `${date}: ${message}`);
  const figures = `Mean confidence is ${percent(last.meanConfidence)} where ${percent(last.expectedConfidence)} is usual, and ${percent(last.unknownWordShare)} of the words are unknown where ${percent(last.expectedUnknownWordShare)} is usual.`;
  return (
    <>
      {last.driftWarnings.length === 0 && (
        <p className={`notice ${tooFew(last) ? 'accent' : 'success'}`} role="status">
          {last.date} has {counted(last.volume, 'listing')}. {tooFew(last) || 'They show no drift.'} {figures}
        </p>
      )}
      <Warnings messages={[last, ...earlier.slice(0, LEAST_DAYS - 1)].flatMap(warningsOf)} />
    </>
  );
}

function Days({ model }: { model: string }) {
  return (
    <Loaded
      query={useOne(DAYS, { model }, (data) => data.model?.days.nodes)}
      empty="This version has filed no listings yet. Only stored listings count here."
    >
      {(days) => (
        <>
          <Verdict days={days} />
          <div className="columns">
            <Volume days={days} />
            <Share
              title="Mean confidence"
              lead="The dashed line is the mean confidence on held-out documents."
              days={days}
              field="meanConfidence"
              expected={days[0].expectedConfidence}
            />
            <Share
              title="Unknown words"
              lead="The dashed line is the share expected from the training data."
              days={days}
              field="unknownWordShare"
              expected={days[0].expectedUnknownWordShare}
            />
            <Share
              title="Right when reviewed"
              lead="This understates accuracy, because doubtful listings are reviewed first."
              days={days}
              field="reviewedAccuracy"
            />
          </div>
          <Card title="Day by day">
            <Table
              label="Days"
              rows={days}
              columns={[
                { title: 'Day (UTC)', cell: ({ date }) => <time>{date}</time> },
                {
                  title: 'Warnings',
                  kind: 'text',
                  cell: (day) => day.driftWarnings.map(({ message }) => message).join(' ') || tooFew(day),
                },
                { title: 'Listings', kind: 'number', cell: ({ volume }) => count(volume) },
                {
                  title: 'Unanswered',
                  kind: 'number',
                  cell: ({ abstentionCount }) => count(abstentionCount),
                },
                {
                  title: 'Confidence',
                  kind: 'number',
                  cell: ({ meanConfidence }) => percent(meanConfidence),
                },
                {
                  title: 'Unknown words',
                  kind: 'number',
                  cell: ({ unknownWordShare }) => percent(unknownWordShare),
                },
                { title: 'Reviewed', kind: 'number', cell: ({ reviewedCount }) => count(reviewedCount) },
                { title: 'Right', kind: 'number', cell: ({ reviewedAccuracy }) => percent(reviewedAccuracy) },
              ]}
            />
          </Card>
        </>
      )}
    </Loaded>
  );
}

export default function Drift() {
  const [chosen, choose] = useParameter('model');
  const versions = useVersions();
  const model = chosen || (versions.data?.length ? referenceTo(defaultVersion(versions.data)) : '');
  return (
    <Page
      title="Drift"
      lead="Whether the listings of the last 90 active days still look like what the model learnt from."
      actions={
        model && (
          <VersionSelect label="Model" versions={versions.data ?? []} value={model} onChange={choose} />
        )
      }
    >
      <Loaded query={versions} empty="There is no model yet.">
        {() => <Days model={model} />}
      </Loaded>
    </Page>
  );
}
