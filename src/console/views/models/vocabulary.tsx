import type { VariablesOf } from 'gql.tada';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, usePages } from '../../client/hooks.js';
import { CategoryFilter } from '../../parts/category-filter.js';
import { Select } from '../../parts/form.js';
import { count, decimal, sentenceCase } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { SearchField } from '../../parts/search-field.js';
import { Paged } from '../../parts/states.js';
import { Table, type Order } from '../../parts/table.js';
import { useParameter } from '../../parts/url-state.js';
import { Badge } from '../../parts/values.js';
import { useLearntSizes } from './learnt-sizes.js';

const TERMS = graphql(
  `
    query Terms(
      $model: String!
      $sortBy: SelectionScore
      $lowestFirst: Boolean
      $kind: TermKind
      $category: ID
      $search: String
      $after: String
    ) {
      model(ref: $model) {
        vocabulary {
          terms(
            sortBy: $sortBy
            lowestFirst: $lowestFirst
            kind: $kind
            categoryId: $category
            search: $search
            first: 25
            after: $after
          ) {
            totalCount
            nodes {
              text
              kind
              kept
              score
              documentFrequency
              categoryFrequency
            }
            pageInfo {
              ...NextPage
            }
          }
        }
      }
    }
  `,
  [NEXT_PAGE],
);

type TermsVariables = VariablesOf<typeof TERMS>;
type Score = NonNullable<TermsVariables['sortBy']>;

const SCORES: Record<Score, string> = {
  DOCUMENT_FREQUENCY: 'Document frequency',
  CHI_SQUARE: 'Chi-square',
  INFORMATION_GAIN: 'Information gain',
  MUTUAL_INFORMATION: 'Mutual information',
  CORRELATION_COEFFICIENT: 'Correlation coefficient',
  RELEVANCY_SCORE: 'Relevancy score',
  ODDS_RATIO: 'Odds ratio',
};

const KINDS = [
  ['ALL', 'All'],
  ['WORD', 'Words'],
  ['PHRASE', 'Phrases'],
  ['LETTERS', 'Letter n-grams'],
  ['ATTRIBUTE', 'Attributes'],
] as const;

export function Vocabulary({ model, taxonomy }: { model: string; taxonomy: string }) {
  const [[score, setSortBy], [order, setOrder]] = [useParameter('score'), useParameter('order')];
  const [[chosenKind, setKind], [search, setSearch], [category]] = [
    useParameter('kind'),
    useParameter('search'),
    useParameter('category'),
  ];
  const sortBy = Object.hasOwn(SCORES, score) ? (score as Score) : 'DOCUMENT_FREQUENCY';
  const [kind, lowestFirst, learnt] = [chosenKind || 'WORD', order === 'lowest', useLearntSizes(model).data];
  const variables = {
    model,
    sortBy,
    lowestFirst,
    kind: (kind === 'ALL' ? null : kind) as TermsVariables['kind'],
    search: search || null,
    category: category || null,
  };
  const query = usePages(TERMS, variables, (data) => data.model?.vocabulary.terms, { keepsPrevious: true });

  const isByFrequency = sortBy === 'DOCUMENT_FREQUENCY';
  const frequency = category ? 'In the category' : 'Documents';
  function reorder({ by, isDescending }: Order): void {
    if (by === frequency) setSortBy('DOCUMENT_FREQUENCY');
    setOrder(isDescending ? '' : 'lowest');
  }
  return (
    <Card
      title="Vocabulary"
      lead="The terms that the model knows. Chi-square for one category shows the terms that best identify it, and is negative for those that speak against it."
    >
      <div className="fields">
        <SearchField label="Search" initial={search} onSearch={setSearch} />
        <Select label="Kind" options={KINDS} value={kind} onChange={setKind} />
        <Select label="Sort by" options={Object.entries(SCORES)} value={sortBy} onChange={setSortBy} />
        <CategoryFilter
          label="For one category"
          taxonomy={taxonomy}
          accepts={({ id }) => learnt?.has(id) ?? false}
        />
      </div>
      <Paged query={query} empty="No term matches.">
        {(terms) => (
          <Table
            label="Terms"
            rows={terms}
            order={{ by: isByFrequency ? frequency : SCORES[sortBy], isDescending: !lowestFirst }}
            onOrder={reorder}
            columns={[
              { title: 'Term', cell: ({ text }) => <bdi>{text}</bdi> },
              {
                title: 'Kind',
                cell: (term) => (term.kept ? sentenceCase(term.kind) : <Badge>Removed by selection</Badge>),
              },
              {
                title: 'Documents',
                kind: 'number',
                isSortable: !category,
                cell: ({ documentFrequency }) => count(documentFrequency),
              },
              category !== '' && {
                title: frequency,
                kind: 'number',
                isSortable: true,
                cell: ({ categoryFrequency }) => count(categoryFrequency),
              },
              !isByFrequency && {
                title: SCORES[sortBy],
                kind: 'number',
                isSortable: true,
                cell: ({ score }) => decimal(score),
              },
            ]}
          />
        )}
      </Paged>
    </Card>
  );
}
