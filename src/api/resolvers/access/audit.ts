import { GraphQLDateTime } from 'graphql-scalars';
import {
  Args,
  ArgsType,
  Ctx,
  Field,
  FieldResolver,
  ID,
  ObjectType,
  Query,
  Resolver,
  Root,
} from 'type-graphql';
import { AUDITED, listAuditEntries, type AuditAction } from '../../../platform/access/audit.js';
import type { AuditEntry } from '../../../platform/database/generated/client.js';
import type { Context } from '../../context/context.js';
import { connectionOf, PageArgs, paginate } from '../../conventions/connection.js';
import { describedEnum } from '../../conventions/described-enum.js';
import { parseGlobalId, toGlobalId } from '../../conventions/global-id.js';
import { Requires } from '../../conventions/requires.js';

const AuditActionEnum = describedEnum<AuditAction>(
  'AuditAction',
  'The kind of change that an audit entry records.',
  {
    MODEL_STORED: 'A model version was trained or uploaded.',
    MODEL_DELETED: 'A model version was deleted.',
    ALIAS_MOVED: 'An alias was pointed at a model version.',
    ALIAS_DELETED: 'A model’s alias was deleted.',
    THRESHOLDS_CHANGED: 'A model version’s thresholds were fitted or reset.',
    TAXONOMY_CREATED: 'A taxonomy was created.',
    TAXONOMY_CHANGED: 'Categories of a taxonomy were added, changed or deleted.',
    TAXONOMY_DELETED: 'A taxonomy was deleted.',
    RULE_CREATED: 'A rule was created.',
    RULE_CHANGED: 'A rule was changed or moved.',
    RULE_DELETED: 'A rule was deleted.',
    SCHEDULE_CHANGED: 'A model’s retraining schedule was set or deleted.',
    WEBHOOK_CREATED: 'A webhook was created.',
    WEBHOOK_DELETED: 'A webhook was deleted.',
    LISTINGS_ERASED: 'An account’s listings were erased.',
    KEY_CREATED: 'An API key was created.',
    KEY_REVOKED: 'An API key was revoked.',
    KEY_DELETED: 'An API key was deleted.',
  },
);

@ObjectType('AuditEntry', {
  simpleResolvers: true,
  description:
    'The record of a change to a model version, a taxonomy, a rule, a webhook, an account or an API key. The record stays when that object is deleted.',
})
class AuditEntryType {
  @Field(() => AuditActionEnum, { description: 'The kind of change that an audit entry records.' })
  action!: AuditAction;

  @Field(() => String, { description: 'The details of the change, for people to read.' })
  summary!: string;

  @Field(() => String, {
    nullable: true,
    description:
      'The name of the API key that made the change. Null if the change came from the command line.',
  })
  keyName!: string | null;

  @Field(() => GraphQLDateTime, { description: 'When the change was made.' })
  createdAt!: Date;
}

const AuditEntryConnection = connectionOf('AuditEntry', AuditEntryType);

@ArgsType()
class AuditArgs extends PageArgs {
  @Field(() => ID, {
    nullable: true,
    description: 'Lists only the entries about the model version, taxonomy or API key with this id.',
  })
  subjectId?: string | null;
}

@Resolver(() => AuditEntryType)
export class AuditQueries {
  @Requires('ADMIN')
  @Query(() => AuditEntryConnection, {
    description: 'The recorded changes to models, taxonomies and API keys, newest first.',
  })
  auditEntries(@Args(() => AuditArgs) args: AuditArgs, @Ctx() { database }: Context) {
    const subject =
      args.subjectId == null ? undefined : (parseGlobalId(args.subjectId) ?? { kind: '', id: 0 });
    return paginate(listAuditEntries(database, subject), args);
  }

  @FieldResolver(() => ID, {
    description: 'The id of the model version, taxonomy or API key that was changed.',
  })
  subjectId(@Root() { action, subjectId }: AuditEntry) {
    return toGlobalId(AUDITED[action as AuditAction], subjectId);
  }

  @FieldResolver(() => ID, {
    nullable: true,
    description:
      'The id of the API key that made the change. Null for the command line and for PIGEONHOLE_ADMIN_KEY.',
  })
  keyId(@Root() { keyId }: AuditEntry) {
    return keyId === null ? null : toGlobalId('ApiKey', keyId);
  }
}
