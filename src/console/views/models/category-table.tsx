import { Link } from 'wouter';
import { count, pathText, percent } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { SearchField } from '../../parts/search-field.js';
import { SortedTable } from '../../parts/sorted-table.js';
import { Empty, Loaded } from '../../parts/states.js';
import { urlOf, useParameter } from '../../parts/url-state.js';
import { Breadcrumb } from '../../parts/values.js';
import { linesOf, ownLine } from './confusion-matrix.js';
import { useCategoryMetrics, type CategoryMetrics, type EvaluationTarget } from './evaluation.js';

export function CategoryTable({ target, mistakesUrl }: { target: EvaluationTarget; mistakesUrl: string }) {
  const [search, setSearch] = useParameter('search');
  const matches = ({ category }: CategoryMetrics) =>
    pathText(category.path).toLowerCase().includes(search.toLowerCase());
  const query = useCategoryMetrics(target);
  const lines = linesOf(query.data ?? []);
  // A row counts a category's own documents, so its link leaves out the descendants too.
  const linkTo = ({ id }: { id: string }) =>
    urlOf(mistakesUrl, { corpus: target.corpus ?? '', actual: ownLine(lines, id)?.id });
  return (
    <Card
      title="Categories"
      lead="Precision is how often the answer was right, and recall how many of the documents were found."
      actions={<SearchField label="Search" initial={search} onSearch={setSearch} />}
    >
      <Loaded query={query}>
        {(categories) =>
          categories.some(matches) ? (
            <SortedTable
              label="Categories"
              rows={categories.filter(matches)}
              order={{ by: 'Documents', isDescending: true }}
              columns={[
                {
                  title: 'Category',
                  value: ({ category }) => pathText(category.path),
                  cell: ({ category }) => (
                    <Link href={linkTo(category)}>
                      <Breadcrumb path={category.path} />
                    </Link>
                  ),
                },
                {
                  title: 'Documents',
                  kind: 'number',
                  value: ({ support }) => support,
                  cell: ({ support }) => count(support),
                },
                {
                  title: 'Precision',
                  kind: 'number',
                  value: ({ precision }) => precision,
                  cell: ({ precision }) => percent(precision),
                },
                {
                  title: 'Recall',
                  kind: 'number',
                  value: ({ recall }) => recall,
                  cell: ({ recall }) => percent(recall),
                },
                { title: 'F1', kind: 'number', value: ({ f1 }) => f1, cell: ({ f1 }) => percent(f1) },
              ]}
            />
          ) : (
            <Empty>No category matches.</Empty>
          )
        }
      </Loaded>
    </Card>
  );
}
