import { GraphQLDateTime } from 'graphql-scalars';
import { Field, ObjectType } from 'type-graphql';
import type { Scope } from '../../platform/access/scopes.js';
import { connectionOf } from '../conventions/connection.js';
import { describedEnum } from '../conventions/described-enum.js';
import { NodeType } from '../conventions/node.js';

export const ScopeEnum = describedEnum<Scope>('Scope', 'What a key may do.', {
  BROWSE: 'Read taxonomies, corpora’s names and counts, and published listings. Safe in a web page.',
  CLASSIFY: 'Get answers, with their categories and the model’s name and version. Safe in a web page.',
  SUBMIT: 'Create, read and erase its own account’s listings and predictions.',
  ANALYZE: 'Read taxonomies, documents, vocabularies, models and their evaluations.',
  MANAGE:
    'All that BROWSE, CLASSIFY, SUBMIT and ANALYZE may, for every account; import, train, promote and delete.',
  ADMIN: 'Everything, accounts and keys too.',
});

@ObjectType('Account', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'The owner of keys and listings, so that a key can be replaced without losing anything.',
})
export class AccountType {
  @Field(() => String, { description: 'Unique among accounts.' })
  name!: string;

  @Field(() => GraphQLDateTime, { description: 'When it was created.' })
  createdAt!: Date;
}

@ObjectType('ApiKey', {
  implements: NodeType,
  simpleResolvers: true,
  description: 'A key to the API. Only a hash of its secret is stored.',
})
export class ApiKeyType {
  @Field(() => String, { description: 'What it is for.' })
  name!: string;

  @Field(() => [ScopeEnum], { description: 'What it may do.' })
  scopes!: Scope[];

  @Field(() => String, { description: 'The last characters of its secret, to recognise it by.' })
  hint!: string;

  @Field(() => GraphQLDateTime, { description: 'When it was created.' })
  createdAt!: Date;
}

export const AccountConnection = connectionOf('Account', AccountType);
export const ApiKeyConnection = connectionOf('ApiKey', ApiKeyType);
