// Shows the report on a file, after a dry run or an import.
import { Link } from 'wouter';
import { attributesText, count, counted } from '../parts/format.js';
import type { Job } from '../parts/jobs.js';
import { Collapsible } from '../parts/form.js';
import { inScreenWords } from '../parts/screen-words.js';
import { Warnings } from '../parts/states.js';
import { Table } from '../parts/table.js';
import { Badge, Categories, Excerpt } from '../parts/values.js';

type Report = NonNullable<Job['report']>;

const EXPORT_NAMES: Record<NonNullable<Report['export']>, string> = {
  SHOPIFY: 'a Shopify export',
  WOOCOMMERCE: 'a WooCommerce export',
  MAGENTO: 'a Magento export',
  PRESTASHOP: 'a PrestaShop export',
  VENDURE: 'a Vendure export',
  MERCHANT_CENTER: 'a Google Merchant Center feed',
};

/** Accounts for every row, and says what the import will do. */
function Outcome({ report }: { report: Report }) {
  const { rowCount, skippedCount, variantCount, plan } = report;
  const repeatedCount = report.repeatedCount ?? 0;
  const usedCount = rowCount - skippedCount - repeatedCount;
  const sentences = [
    report.export && `This is ${EXPORT_NAMES[report.export]}.`,
    `${count(usedCount)} of ${counted(rowCount, 'row')} can be used.`,
    variantCount > 0 &&
      `${counted(variantCount, 'variant row')} will join ${variantCount === 1 ? 'its product' : 'their products'}.`,
    repeatedCount > 0 &&
      `${counted(repeatedCount, 'row')} will give way to a later one with the same id or text.`,
    plan &&
      `The import will add ${counted(plan.addedCount, 'document')} and ${counted(plan.newCategoryCount, 'category', 'categories')}` +
        (plan.replacedCount > 0 ? `, and replace ${counted(plan.replacedCount, 'document')}.` : '.'),
  ];
  return <p role="status">{sentences.filter(Boolean).join(' ')}</p>;
}

const attributesOf = ({ attributes }: Report['sample'][number]): string => attributesText(attributes);

export function Preview({ job }: { job: Job }) {
  const { report, warnings } = job;
  if (!report) return null;
  return (
    <>
      <Outcome report={report} />
      <Warnings messages={warnings} />
      <Table
        label="The first documents"
        rows={report.sample}
        columns={[
          { title: 'The first documents', kind: 'text', cell: (document) => <Excerpt of={document} /> },
          {
            title: 'Category',
            cell: ({ labels }) => (
              <>
                {labels.length > 1 && <Badge>{labels.length} labels</Badge>}
                <Categories list={labels.map((path) => ({ path }))} />
              </>
            ),
          },
          ...(report.sample.some(({ attributes }) => attributes)
            ? [{ title: 'Attributes', cell: attributesOf }]
            : []),
          ...(report.sample.some(({ itemGroup }) => itemGroup !== null)
            ? [{ title: 'Item group', cell: ({ itemGroup }: { itemGroup: string | null }) => itemGroup }]
            : []),
        ]}
      />
    </>
  );
}

/** Where rows were left out, it says so first, and lists them. */
export function Imported({ job: { report, warnings, corpus }, noun }: { job: Job; noun: string }) {
  const { skippedCount = 0, rowCount = 0, skipped = [] } = report ?? {};
  return (
    <>
      <p className={`notice ${skippedCount > 0 ? 'warning' : 'success'}`} role="status">
        {skippedCount > 0 && `Skipped ${count(skippedCount)} of ${counted(rowCount, 'row')}. `}
        Added {counted(report?.addedCount ?? 0, noun)}
        {report?.replacedCount ? `, and replaced ${count(report.replacedCount)}` : ''}.
      </p>
      <Warnings messages={warnings} />
      {skipped.length > 0 && (
        <Collapsible title="The skipped rows">
          <Table
            label="Skipped rows"
            rows={skipped}
            columns={[
              { title: 'Line', cell: ({ line }) => line },
              { title: 'Reason', kind: 'text', cell: ({ reason }) => inScreenWords(reason) },
            ]}
          />
        </Collapsible>
      )}
      {corpus && (
        <Link className="button primary" href={`/corpora/${corpus.id}`}>
          Open the corpus
        </Link>
      )}
    </>
  );
}
