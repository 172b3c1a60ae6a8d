import { useState } from 'react';
import { graphql } from '../../client/graphql.js';
import { useAction } from '../../client/hooks.js';
import { defaultVersion, referenceTo, useAccounts, useVersionsIn, type Named } from '../../client/lists.js';
import { CategoryPicker, isAssignable, type PickedCategory } from '../../parts/category-picker.js';
import { Field, Form, Select, type FormValues } from '../../parts/form.js';
import { JobProgress } from '../../parts/jobs.js';
import { Moves } from '../../parts/moves.js';
import { Card } from '../../parts/page.js';
import { Failure, Loaded } from '../../parts/states.js';
import { asPercent, conditionsIn, type Rule } from './rule-fields.js';

const CREATE = graphql(`
  mutation CreateRules($input: CreateRulesInput!) {
    createRules(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const UPDATE = graphql(`
  mutation UpdateRule($input: UpdateRuleInput!) {
    updateRule(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const PREVIEW = graphql(`
  mutation PreviewRule($input: PreviewRuleInput!) {
    previewRule(input: $input) {
      job {
        id
      }
      reclassification {
        id
      }
      userErrors {
        message
      }
    }
  }
`);

const ACTIONS = [
  ['FILE', 'File it under a category'],
  ['LIMIT', 'Limit the model to a branch'],
  ['HOLD', 'Hold it for review, unpublished'],
] as const;
const TESTS = [
  ['equals', 'Is'],
  ['startsWith', 'Starts with'],
  ['range', 'Is a number in a range'],
] as const;

function AttributeFields({ at, given }: { at: number; given?: Rule['conditions']['attributes'][number] }) {
  const [test, setTest] = useState(
    given?.startsWith ? 'startsWith' : given && !given.equals ? 'range' : 'equals',
  );
  const [name, setName] = useState(given?.name ?? '');
  const [hasBound, setHasBound] = useState({ min: given?.min != null, max: given?.max != null });
  const [value, setValue] = useState(given?.equals ?? given?.startsWith ?? '');
  const bound = (label: string, side: 'min' | 'max') => (
    <Field label={label}>
      <input
        name={`${side}${at}`}
        type="number"
        step="any"
        defaultValue={given?.[side] ?? ''}
        required={name !== '' && !hasBound.min && !hasBound.max}
        onChange={({ target }) => setHasBound({ ...hasBound, [side]: target.value !== '' })}
      />
    </Field>
  );
  return (
    <div className="fields">
      <Field label="Attribute">
        <input
          name={`attribute${at}`}
          value={name}
          placeholder="Such as brand"
          required={test === 'range' ? hasBound.min || hasBound.max : value !== ''}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
      <Select label="Test" name={`test${at}`} options={TESTS} value={test} onChange={setTest} />
      {test === 'range' ? (
        <>
          {bound('At least', 'min')}
          {bound('At most', 'max')}
        </>
      ) : (
        <Field label="Value">
          <input
            name={`value${at}`}
            value={value}
            onChange={({ target }) => setValue(target.value)}
            required={name !== ''}
          />
        </Field>
      )}
    </div>
  );
}

export function RuleForm({
  taxonomy,
  rule,
  onClose,
}: {
  taxonomy: Named;
  rule: Rule | null;
  onClose: () => void;
}) {
  const given = rule?.conditions;
  const [action, setAction] = useState<Rule['action']>(rule?.action ?? 'FILE');
  const [category, setCategory] = useState<PickedCategory | null>(rule?.category ?? null);
  const [branch, setBranch] = useState<PickedCategory | null>(given?.branch ?? null);
  const [attributeCount, setAttributeCount] = useState(Math.max(given?.attributes.length ?? 0, 1));
  const [create, update, preview] = [
    useAction(CREATE, onClose),
    useAction(UPDATE, onClose),
    useAction(PREVIEW),
  ];
  const versions = useVersionsIn(taxonomy);
  const isBlocked =
    create.isPending || update.isPending || preview.isPending || (action !== 'HOLD' && !category);

  function submit(values: FormValues): void {
    const fields = {
      name: values.text('name'),
      action,
      categoryId: action === 'HOLD' ? null : category?.id,
      conditions: conditionsIn(values, attributeCount, branch?.id),
    };
    for (const earlier of [create, update]) earlier.reset();
    if (values.isOn('preview'))
      preview.mutate({ ...fields, model: referenceTo(defaultVersion(versions)), beforeId: rule?.id });
    else if (rule) update.mutate({ ...fields, id: rule.id });
    else create.mutate({ taxonomyId: taxonomy.id, rules: [fields] });
  }
  const percentField = (label: string, name: string, share?: number | null) => (
    <Field label={label}>
      <input name={name} type="number" min={0} max={100} step="any" defaultValue={asPercent(share)} />
    </Field>
  );
  const { job, reclassification } = preview.data ?? {};
  return (
    <Card title={rule ? `Edit ${rule.name}` : 'New rule'}>
      <Form onSubmit={submit}>
        <Field label="Name" hint="An answer names the rule that fired.">
          <input name="name" defaultValue={rule?.name} required autoFocus />
        </Field>
        <h3>Where all that you fill in here holds</h3>
        {Array.from({ length: attributeCount }, (_, at) => (
          <AttributeFields key={at} at={at} given={given?.attributes.at(at)} />
        ))}
        <button type="button" className="link" onClick={() => setAttributeCount(attributeCount + 1)}>
          Add an attribute
        </button>
        <div className="fields wide">
          <Field label="The text has one of these words" hint="A whole word or phrase on each line.">
            <textarea name="words" rows={2} defaultValue={given?.words.join('\n')} />
          </Field>
          <Loaded query={useAccounts()}>
            {(accounts) => (
              <Select
                label="Account"
                name="account"
                defaultValue={given?.account?.id}
                options={[['', 'Any'], ...accounts.map(({ id, name }) => [id, name] as const)]}
              />
            )}
          </Loaded>
        </div>
        <div className="fields">
          <CategoryPicker
            label="The model’s answer lies in"
            taxonomy={taxonomy.name}
            initial={branch}
            onPick={setBranch}
          />
          {percentField('Its probability is at least, %', 'from', given?.minProbability)}
          {percentField('Its probability is under, %', 'below', given?.belowProbability)}
        </div>
        <h3>Then</h3>
        <div className="fields wide">
          <Select
            label="Action"
            options={ACTIONS}
            value={action}
            onChange={(value) => setAction(value as Rule['action'])}
          />
          {action !== 'HOLD' && (
            <CategoryPicker
              label="Category"
              taxonomy={taxonomy.name}
              initial={category}
              accepts={action === 'FILE' ? isAssignable : undefined}
              onPick={setCategory}
            />
          )}
        </div>
        <Failure error={create.error ?? update.error ?? preview.error} />
        <div className="actions">
          <button className="primary" disabled={isBlocked}>
            Save
          </button>
          {versions.length > 0 && (
            <button name="preview" disabled={isBlocked}>
              Preview
            </button>
          )}
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </Form>
      {job && reclassification && (
        <JobProgress id={job.id}>{() => <Moves id={reclassification.id} />}</JobProgress>
      )}
    </Card>
  );
}
