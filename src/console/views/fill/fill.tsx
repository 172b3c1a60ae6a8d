import { useId } from 'react';
import { ModelUpload } from '../../files/model-upload.js';
import type { FileColumn } from '../../files/reading.js';
import { Checkbox, Field, Select, type FormValues } from '../../parts/form.js';
import { chance, count, counted } from '../../parts/format.js';
import { Download, type Job } from '../../parts/jobs.js';
import { Page } from '../../parts/page.js';
import { CONTROLS } from '../../parts/screen-words.js';
import { Warnings } from '../../parts/states.js';
import { Table } from '../../parts/table.js';
import { Breadcrumb } from '../../parts/values.js';

const VALUES = [
  ['', 'The same kind as the other rows'],
  ['path', 'The category’s path'],
  ['id', 'The category’s id'],
] as const;

function Fields({ columns }: { columns: readonly FileColumn[] }) {
  const list = useId();
  return (
    <>
      <div className="fields wide">
        <Field
          label={CONTROLS.fill}
          hint="Its header, such as Google Product Category. A new name adds a column."
        >
          <input name="fill" list={list} autoComplete="off" required />
        </Field>
        <Select label={CONTROLS['fill-with']} name="fill-with" options={VALUES} />
        <Field label="Leave a row empty under this probability, %">
          <input name="least" type="number" min={0} max={100} placeholder="0" />
        </Field>
      </div>
      <datalist id={list}>
        {columns.map(({ number, name }) => (
          <option key={number} value={name} />
        ))}
      </datalist>
      <Checkbox name="fill-parents" value="true" label={CONTROLS['fill-parents']} />
      <Checkbox name="overwrite" value="true" label={CONTROLS.overwrite} />
    </>
  );
}

function parametersOf(values: FormValues): string[][] {
  const least = values.number('least');
  const given = ['fill', 'fill-with', 'fill-parents', 'overwrite'].flatMap((name) =>
    values.all(name).map((value) => [name, value]),
  );
  return least ? [...given, ['min-probability', String(least / 100)]] : given;
}

function Filled({ job: { report, warnings, resultUrl, fileName } }: { job: Job }) {
  if (!report?.fill) return null;
  const { filledCount, keptCount, unansweredCount, doubtfulCount, doubtful } = report.fill;
  return (
    <>
      <p className={`notice ${filledCount > 0 ? 'success' : 'warning'}`} role="status">
        Filled {counted(filledCount, 'row')}.{keptCount > 0 && ` ${count(keptCount)} had a category already.`}
        {unansweredCount > 0 && ` ${count(unansweredCount)} got no answer.`}
        {doubtfulCount > 0 && ` Worth a look: ${count(doubtfulCount)}.`}
      </p>
      <Warnings messages={warnings} />
      {resultUrl && (
        <Download path={resultUrl} name={fileName && `filled-${fileName.replace(/\.gz$/i, '')}`} isPrimary />
      )}
      {doubtful.length > 0 && (
        <Table
          label="The least sure rows"
          rows={doubtful}
          columns={[
            { title: 'Line', cell: ({ line }) => line },
            { title: 'The least sure rows', kind: 'text', cell: ({ text }) => <bdi>{text}</bdi> },
            { title: 'Filled with', cell: ({ category }) => <Breadcrumb path={category} /> },
            { title: 'Probability', kind: 'number', cell: ({ probability }) => chance(probability) },
          ]}
        />
      )}
    </>
  );
}

export default function Fill() {
  return (
    <Page
      title="Fill in a file"
      lead="Get your own file back, with a category in each row that lacks one. No listing is stored."
    >
      <ModelUpload
        route="/classifications"
        title="Your file"
        verb="Fill in"
        fields={(columns) => <Fields columns={columns} />}
        parametersOf={parametersOf}
      >
        {(job) => <Filled job={job} />}
      </ModelUpload>
    </Page>
  );
}
