import { useState } from 'react';
import { Link } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { NEXT_PAGE, useAction, usePages } from '../../client/hooks.js';
import { defaultVersion, referenceTo, useVersionsIn, type Named } from '../../client/lists.js';
import { ActionDialog } from '../../parts/action-dialog.js';
import { Card } from '../../parts/page.js';
import { Failure, Paged } from '../../parts/states.js';
import { byId, Table } from '../../parts/table.js';
import { RULE, type Rule } from './rule-fields.js';
import { RuleForm } from './rule-form.js';

const RULES = graphql(
  `
    query Rules($name: String!, $after: String) {
      taxonomy(name: $name) {
        rules(first: 50, after: $after) {
          totalCount
          nodes {
            ...RuleFields
          }
          pageInfo {
            ...NextPage
          }
        }
      }
    }
  `,
  [RULE, NEXT_PAGE],
);

const MOVE = graphql(`
  mutation MoveRule($input: MoveRuleInput!) {
    moveRule(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const DELETE = graphql(`
  mutation DeleteRule($input: DeleteRuleInput!) {
    deleteRule(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

function Actions({ rule: { id, name }, above, onEdit }: { rule: Rule; above?: Rule; onEdit: () => void }) {
  const move = useAction(MOVE);
  return (
    <>
      {above && (
        <button disabled={move.isPending} onClick={() => move.mutate({ id, beforeId: above.id })}>
          Move up
        </button>
      )}
      <button onClick={onEdit}>Edit</button>
      <ActionDialog
        verb="Delete"
        title={`Delete ${name}`}
        isDangerous
        mutation={DELETE}
        inputOf={() => ({ id })}
      >
        <p>Listings that it has filed or held stay as they are.</p>
      </ActionDialog>
      <Failure error={move.error} />
    </>
  );
}

export function Rules({ taxonomy }: { taxonomy: Named }) {
  const query = usePages(RULES, { name: taxonomy.name }, (data) => data.taxonomy?.rules);
  const versions = useVersionsIn(taxonomy);
  // Null stands for a new rule.
  const [edited, setEdited] = useState<Rule | null>();
  if (edited !== undefined)
    return <RuleForm taxonomy={taxonomy} rule={edited} onClose={() => setEdited(undefined)} />;
  return (
    <Card
      title="Rules"
      lead={
        <>
          The first rule that matches a listing decides. To apply a change to the stored listings,{' '}
          <Link
            href={`/listings/reclassify${versions.length > 0 ? `?model=${encodeURIComponent(referenceTo(defaultVersion(versions)))}` : ''}`}
          >
            reclassify
          </Link>{' '}
          them.
        </>
      }
      actions={
        <button className="primary" onClick={() => setEdited(null)}>
          New rule
        </button>
      }
    >
      <Paged query={query} empty="There is no rule yet, so the model alone decides.">
        {(rules) => (
          <Table
            label="Rules"
            rows={rules}
            keyOf={byId}
            columns={[
              {
                title: 'Rule',
                kind: 'text',
                cell: ({ name, summary }) => (
                  <>
                    <strong>
                      <bdi>{name}</bdi>
                    </strong>
                    <small>
                      <bdi>{summary}</bdi>
                    </small>
                  </>
                ),
              },
              {
                title: 'Actions',
                kind: 'controls',
                cell: (rule) => (
                  <Actions
                    rule={rule}
                    above={rules[rules.indexOf(rule) - 1]}
                    onEdit={() => setEdited(rule)}
                  />
                ),
              },
            ]}
          />
        )}
      </Paged>
    </Card>
  );
}
