import { Ctx, Field, ID, InputType, ObjectType, Resolver } from 'type-graphql';
import { createAccount, deleteAccount } from '../../platform/access/accounts.js';
import { createApiKey, deleteApiKey } from '../../platform/access/api-keys.js';
import type { Scope } from '../../platform/access/scopes.js';
import type { Context } from '../context.js';
import { Action, Input, Payload } from '../conventions/action.js';
import { deletionOf } from '../conventions/deletion.js';
import { optionalIdOf } from '../conventions/global-id.js';
import { Requires } from '../conventions/requires.js';
import { AccountType, ApiKeyType, ScopeEnum } from './types.js';

@InputType({ description: 'The input of `createAccount`.' })
class CreateAccountInput {
  @Field(() => String, { description: 'A name that no other account has.' })
  name!: string;
}

@ObjectType({ description: 'The result of `createAccount`.' })
class CreateAccountPayload extends Payload {
  @Field(() => AccountType, { nullable: true, description: 'The new account.' })
  account?: AccountType;
}

@InputType({ description: 'The input of `createApiKey`.' })
class CreateApiKeyInput {
  @Field(() => String, { description: 'What the key is for.' })
  name!: string;

  @Field(() => [ScopeEnum], { description: 'What it may do. At least one.' })
  scopes!: Scope[];

  @Field(() => ID, {
    nullable: true,
    description: 'The account that it acts for. Without one, it gets an account of its own.',
  })
  accountId?: string | null;
}

@ObjectType({ description: 'The result of `createApiKey`.' })
class CreateApiKeyPayload extends Payload {
  @Field(() => ApiKeyType, { nullable: true, description: 'The new key.' })
  apiKey?: ApiKeyType;

  @Field(() => String, {
    nullable: true,
    description: 'What to send after `Authorization: Bearer`. It is shown only here.',
  })
  secret?: string;
}

@Resolver()
export class AccessMutations {
  @Requires('ADMIN')
  @Action(() => CreateAccountPayload, { description: 'Creates an account, with no keys yet.' })
  async createAccount(
    @Input(() => CreateAccountInput) input: CreateAccountInput,
    @Ctx() { database }: Context,
  ) {
    return { account: await createAccount(database, input) };
  }

  @Requires('ADMIN')
  @Action(() => CreateApiKeyPayload, { description: 'Creates a key.' })
  createApiKey(
    @Input(() => CreateApiKeyInput) { name, scopes, accountId }: CreateApiKeyInput,
    @Ctx() { database }: Context,
  ) {
    return createApiKey(database, {
      name,
      scopes,
      accountId: optionalIdOf('Account', accountId, 'accountId'),
    });
  }
}

export const AccountDeletion = deletionOf('Account', {
  scope: 'ADMIN',
  description: 'Deletes an account and its keys. Refused while it has listings.',
  remove: ({ database }, id) => deleteAccount(database, id),
});

export const ApiKeyDeletion = deletionOf('ApiKey', {
  scope: 'ADMIN',
  description: 'Deletes a key, which stops working at once. Its account and listings stay.',
  remove: ({ database }, id) => deleteApiKey(database, id),
});
