import { useLocation } from 'wouter';
import { graphql } from '../../client/graphql.js';
import { referenceTo, type Version } from '../../client/lists.js';
import { ActionDialog } from '../../parts/action-dialog.js';
import { Select } from '../../parts/form.js';

const DELETE_VERSION = graphql(`
  mutation DeleteModel($input: DeleteModelInput!) {
    deleteModel(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

const DELETE_ALIAS = graphql(`
  mutation DeleteModelAlias($input: DeleteModelAliasInput!) {
    deleteModelAlias(input: $input) {
      userErrors {
        message
      }
    }
  }
`);

/** A version cannot be deleted while an alias points at it, so its aliases are offered first. */
export function Deletion({ model }: { model: Version }) {
  const [, navigate] = useLocation();
  const { id, aliases } = model;
  return aliases.length > 0 ? (
    <ActionDialog
      key="alias"
      verb="Delete an alias"
      title={`Delete an alias of ${referenceTo(model)}`}
      isDangerous
      mutation={DELETE_ALIAS}
      inputOf={(values) => ({ modelId: id, alias: values.text('alias') })}
    >
      <Select
        label="Alias"
        name="alias"
        options={aliases.map((alias) => [alias, alias])}
        hint="Requests for this alias fail from now on. The bare name stands for production. A version with no alias can be deleted."
      />
    </ActionDialog>
  ) : (
    <ActionDialog
      key="version"
      verb="Delete"
      title={`Delete ${referenceTo(model)}`}
      isDangerous
      mutation={DELETE_VERSION}
      inputOf={() => ({ id })}
      onDone={() => navigate('/models')}
    >
      <p>
        Its reports go with it, and no alias can be rolled back to it. Listings stay where it filed them. This
        cannot be undone.
      </p>
    </ActionDialog>
  );
}
