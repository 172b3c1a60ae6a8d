import { GraphQLDateTime } from 'graphql-scalars';
import { Ctx, Field, ID, InputType, Int, ObjectType, Resolver } from 'type-graphql';
import { createAccount, deleteAccount } from '../../../platform/access/accounts.js';
import { createApiKey, deleteApiKey, revokeApiKey, type NewKey } from '../../../platform/access/api-keys.js';
import type { Scope } from '../../../platform/access/scopes.js';
import type { Context } from '../../context/context.js';
import { Action, Input, Payload } from '../../conventions/action.js';
import { deletionOf } from '../../conventions/deletion.js';
import { idOf, optionalIdOf } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';
import { AccountType, ApiKeyType, RATE, ScopeEnum } from '../../types/access.js';

@InputType({ description: 'The input of `createAccount`.' })
class CreateAccountInput {
  @Field(() => String, {
    description: 'The new account’s name, which no other account may have, in any case.',
  })
  name!: string;
}

@ObjectType({ description: 'The result of `createAccount`.' })
class CreateAccountPayload extends Payload {
  @Field(() => AccountType, { nullable: true, description: 'The new account.' })
  account?: AccountType;
}

@InputType({ description: 'The input of `createApiKey`.' })
class CreateApiKeyInput {
  @Field(() => String, { description: 'The key’s name, which says what the key is for.' })
  name!: string;

  @Field(() => [ScopeEnum], {
    description: 'The key’s scopes, which say what the key may do. Give at least one scope.',
  })
  scopes!: Scope[];

  @Field(() => ID, {
    nullable: true,
    description:
      'The id of the account that the key acts for. If omitted, a new account is created for the key.',
  })
  accountId?: string | null;

  @Field(() => String, {
    nullable: true,
    description:
      'In place of `accountId`: the name of the key’s account, which is created with the key if no account has that name.',
  })
  accountName?: string | null;

  @Field(() => GraphQLDateTime, {
    nullable: true,
    description: 'When the key stops working. If omitted, the key never expires.',
  })
  expiresAt?: Date | null;

  @Field(() => [String], {
    nullable: true,
    description:
      'The names of the only models that the key may use. A key with `models` or `corpora` is limited to the named models and corpora and their taxonomies.',
  })
  models?: string[] | null;

  @Field(() => [String], {
    nullable: true,
    description:
      'The names of the only corpora that the key may use. A key with `models` or `corpora` is limited to the named models and corpora and their taxonomies.',
  })
  corpora?: string[] | null;

  @Field(() => Int, { nullable: true, description: RATE })
  requestsPerMinute?: number | null;
}

@ObjectType({ description: 'The result of `createApiKey`.' })
class CreateApiKeyPayload extends Payload {
  @Field(() => ApiKeyType, { nullable: true, description: 'The new API key, without its secret.' })
  apiKey?: ApiKeyType;

  @Field(() => String, {
    nullable: true,
    description:
      'The key’s secret, to send in the header `Authorization: Bearer SECRET`. The secret is never shown again.',
  })
  secret?: string;

  @Field(() => [String], {
    nullable: true,
    description: 'A warning for each name in `models` and `corpora` that nothing has.',
  })
  warnings?: string[];
}

@InputType({ description: 'The input of `revokeApiKey`.' })
class RevokeApiKeyInput {
  @Field(() => ID, { description: 'The id of the API key to revoke.' })
  id!: string;
}

@ObjectType({ description: 'The result of `revokeApiKey`.' })
class RevokeApiKeyPayload extends Payload {
  @Field(() => ApiKeyType, { nullable: true, description: 'The revoked API key.' })
  apiKey?: ApiKeyType;
}

@Resolver()
export class AccessMutations {
  @Requires('ADMIN')
  @Action(() => RevokeApiKeyPayload, {
    description:
      'Revokes an API key. The key and its subscriptions stop working at once, and its record stays.',
  })
  async revokeApiKey(@Input(() => RevokeApiKeyInput) input: RevokeApiKeyInput, @Ctx() { database }: Context) {
    return { apiKey: await revokeApiKey(database, idOf('ApiKey', input.id)) };
  }

  @Requires('ADMIN')
  @Action(() => CreateAccountPayload, { description: 'Creates an account, with no keys yet.' })
  async createAccount(
    @Input(() => CreateAccountInput) input: CreateAccountInput,
    @Ctx() { database }: Context,
  ) {
    return { account: await createAccount(database, input) };
  }

  @Requires('ADMIN')
  @Action(() => CreateApiKeyPayload, { description: 'Creates an API key, and returns its secret.' })
  createApiKey(@Input(() => CreateApiKeyInput) input: CreateApiKeyInput, @Ctx() { database }: Context) {
    return createApiKey(database, {
      ...(input as Omit<NewKey, 'accountId'>),
      accountId: optionalIdOf('Account', input.accountId, 'accountId'),
    });
  }
}

export const AccountDeletion = deletionOf('Account', {
  scope: 'ADMIN',
  description:
    'Deletes an account with its API keys and webhooks. Refused while the account has listings, which `eraseListings` erases, or a rule names it.',
  remove: ({ database }, id) => deleteAccount(database, id),
});

export const ApiKeyDeletion = deletionOf('ApiKey', {
  scope: 'ADMIN',
  description: 'Deletes an API key, which stops working at once. The key’s account and listings stay.',
  remove: ({ database }, id) => deleteApiKey(database, id),
});
