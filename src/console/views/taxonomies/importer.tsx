// Imports a taxonomy file, after a preview of what it would change.
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { act, useAction } from '../../client/hooks.js';
import { DropZone } from '../../files/drop-zone.js';
import { ENCODINGS } from '../../files/file-options.js';
import { Checkbox, Collapsible, Field, Form, Select } from '../../parts/form.js';
import { count, counted, sentenceCase } from '../../parts/format.js';
import { Card } from '../../parts/page.js';
import { CONTROLS } from '../../parts/screen-words.js';
import { Failure, Waiting, Warnings } from '../../parts/states.js';
import { Table } from '../../parts/table.js';
import { Breadcrumb } from '../../parts/values.js';

const IMPORT = graphql(`
  mutation ImportTaxonomy($input: ImportTaxonomyInput!) {
    importTaxonomy(input: $input) {
      warnings
      taxonomy {
        id
        name
        version
      }
      changes(first: 20) {
        totalCount
        nodes {
          kind
          path
          formerPath
        }
      }
      added: changes(kind: ADDED, first: 0) {
        totalCount
      }
      retired: changes(kind: RETIRED, first: 5) {
        totalCount
        nodes {
          kind
          path
          formerPath
        }
      }
      userErrors {
        message
      }
    }
  }
`);

interface Choice {
  readonly file: File;
  readonly name: string;
  readonly encoding: string;
  readonly translation: string;
  readonly keepMissing: boolean;
}

/** FileReader, unlike `File.text`, follows a byte order mark. */
function readText({ file, encoding }: Choice): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onloadend = () =>
      typeof reader.result === 'string' && !/[\0\uFFFD]/.test(reader.result)
        ? resolve(reader.result)
        : reject(
            new Error(
              `The file cannot be read as text. Save it as CSV or plain text, or choose another “${CONTROLS.encoding}”.`,
            ),
          );
    reader.readAsText(file, encoding || 'utf-8');
  });
}

async function previewOf(choice: Choice) {
  const { name, translation, keepMissing } = choice;
  const input = { name, keepMissing, translation: translation || null, file: await readText(choice) };
  return { input, ...(await act(IMPORT, { ...input, apply: false })) };
}

function Changes({
  preview: { taxonomy, changes, added, retired, warnings },
}: {
  preview: Awaited<ReturnType<typeof previewOf>>;
}) {
  const [all, addedCount, retiredCount] = [changes, added, retired].map((list) => list?.totalCount ?? 0);
  const rows = [
    ...(retired?.nodes ?? []),
    ...(changes?.nodes.filter(({ kind }) => kind !== 'RETIRED') ?? []),
  ];
  return (
    <>
      <p className={retiredCount > 0 ? 'notice warning' : undefined} role="status">
        {taxonomy ? `The taxonomy ${taxonomy.name} exists. ` : 'This starts a new taxonomy. '}
        The file adds {counted(addedCount, 'category', 'categories')}
        {taxonomy &&
          `, retires ${count(retiredCount)} and makes ${counted(all - addedCount - retiredCount, 'other change')}`}
        .
      </p>
      <Warnings messages={warnings ?? []} />
      {rows.length > 0 && (
        <Table
          label="The first changes"
          rows={rows}
          columns={[
            { title: 'The first changes', cell: ({ kind }) => sentenceCase(kind) },
            {
              title: 'Category',
              cell: ({ path, formerPath }) => (
                <>
                  <Breadcrumb path={path} />
                  {formerPath && (
                    <small>
                      Was <Breadcrumb path={formerPath} />
                    </small>
                  )}
                </>
              ),
            },
          ]}
        />
      )}
    </>
  );
}

export function Importer() {
  const [, navigate] = useLocation();
  const [choice, setChoice] = useState<Choice>();
  const preview = useMutation({ mutationFn: previewOf });
  const apply = useAction(IMPORT, ({ taxonomy }) => navigate(`/taxonomies/${taxonomy?.id}`));
  const current = preview.variables === choice ? preview.data : undefined;
  function startPreview(next: Choice): void {
    setChoice(next);
    apply.reset();
    preview.mutate(next);
  }
  const take = (file: File) =>
    startPreview({
      file,
      name: file.name.replace(/\.\w+$/, '') || file.name,
      encoding: '',
      translation: '',
      keepMissing: false,
    });
  const canApply = current && !apply.isError;
  return (
    <Card
      title={choice ? `Preview of ${choice.file.name}` : 'Import a file'}
      actions={choice && <button onClick={() => setChoice(undefined)}>Choose another file</button>}
    >
      <DropZone onFile={take} isHidden={choice !== undefined}>
        Google’s or Shopify’s taxonomy, a path such as Home &gt; Furniture on each line, or a table of
        categories and their parents
      </DropZone>
      {choice && (
        <Form
          onSubmit={() =>
            canApply
              ? apply.mutate({ ...current.input, apply: true, expectedVersion: current.taxonomy?.version })
              : startPreview(choice)
          }
        >
          {preview.isPending && <Waiting />}
          {current && <Changes preview={current} />}
          <Failure error={preview.error ?? apply.error} />
          <Field
            label="Taxonomy name"
            hint="The name of a stored taxonomy brings that one into line with the file."
          >
            <input
              value={choice.name}
              onChange={({ target }) => setChoice({ ...choice, name: target.value })}
              required
            />
          </Field>
          <Collapsible title="Read it another way" isOpen={preview.isError}>
            <div className="fields wide">
              <Select
                label={CONTROLS.encoding}
                options={ENCODINGS}
                value={choice.encoding}
                onChange={(encoding) => setChoice({ ...choice, encoding })}
              />
              <Field label="As a translation into" hint="A language, such as nl.">
                <input
                  value={choice.translation}
                  onChange={({ target }) => setChoice({ ...choice, translation: target.value })}
                />
              </Field>
            </div>
            <Checkbox
              label="Keep the categories that the file lacks"
              checked={choice.keepMissing}
              onChange={({ target }) => setChoice({ ...choice, keepMissing: target.checked })}
            />
          </Collapsible>
          <button className="primary" disabled={preview.isPending || apply.isPending}>
            {canApply ? 'Import' : 'Preview again'}
          </button>
        </Form>
      )}
    </Card>
  );
}
