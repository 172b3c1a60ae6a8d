// What an operator can set, from environment variables.
import { availableParallelism, totalmem } from 'node:os';
import { z } from 'zod';
import { quote } from '../../formats/base/errors.js';
import { ENCODER_PRESETS, locate, parseEncoderList } from '../../formats/encoders/files/location.js';
import { PlatformError } from './errors.js';

const MIB = 2 ** 20;

/** Leaves room for the server. A container's limit counts where it is lower than the machine's. */
const USUAL_JOB_MEMORY_MB = Math.floor(
  (0.75 * Math.min(totalmem(), process.constrainedMemory() || Infinity)) / MIB,
);

const whole = (usual: number, least = 1) =>
  z.coerce.number().int().min(least).default(usual).describe(`a whole number from ${least}`);

const LONGEST_PAUSE_SECONDS = 30 * 86_400;

const listOf = <Item>(item: z.ZodType<Item, string>) =>
  z
    .string()
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(item));

const isOrigin = (origin: string): boolean =>
  origin === '*' || (URL.canParse(origin) && new URL(origin).origin === origin);

export const VARIABLES = {
  PIGEONHOLE_CORS_ORIGINS: z
    .string()
    .transform((list) =>
      list
        .split(/[\s,]+/)
        .filter(Boolean)
        .map((origin) => origin.toLowerCase().replace(/\/$/, '')),
    )
    .refine((origins) => origins.every(isOrigin))
    .default([])
    .describe('origins with commas between them, such as https://shop.example'),
  // The library and the commands also read this variable themselves.
  PIGEONHOLE_ENCODERS: z
    .string()
    .default([...ENCODER_PRESETS.keys()].join())
    .transform((list) => (list === 'none' ? [] : parseEncoderList(list)))
    .refine((listed) => listed.every(({ source }) => locate(source)))
    .describe(
      'none, or encoders with commas between them: ENGLISH, MULTILINGUAL, names on the Hugging Face Hub or folders',
    ),
  PIGEONHOLE_WEBHOOK_NETWORKS: listOf(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]))
    .default([])
    .describe('IP addresses or networks with commas between them, such as 10.0.0.0/8'),
  PIGEONHOLE_WEBHOOK_PAUSES: listOf(z.coerce.number<string>().min(0).max(LONGEST_PAUSE_SECONDS))
    .default([5, 30, 120, 600, 1800, 3600, 10_800, 21_600, 43_200, 86_400])
    .describe('seconds with commas between them, such as 5,60,3600'),
  PIGEONHOLE_MODEL_CACHE_MB: whole(1024),
  PIGEONHOLE_MAX_REQUEST_MB: whole(32),
  PIGEONHOLE_MAX_ANSWER_MB: whole(64),
  PIGEONHOLE_MAX_UPLOAD_MB: whole(2048),
  PIGEONHOLE_MAX_QUERY_DEPTH: whole(40),
  PIGEONHOLE_MAX_QUERY_COST: whole(2_000_000),
  PIGEONHOLE_REQUESTS_PER_MINUTE: whole(6000, 0),
  PIGEONHOLE_JOB_MEMORY_MB: whole(USUAL_JOB_MEMORY_MB, 200),
  // The engine also reads this variable itself.
  PIGEONHOLE_THREADS: whole(availableParallelism()),
  PIGEONHOLE_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error'])
    .default('info')
    .describe('debug, info, warn or error'),
};

type Values = { [Name in keyof typeof VARIABLES]: z.infer<(typeof VARIABLES)[Name]> };

export function readConfiguration(environment: Readonly<Record<string, string | undefined>>) {
  const entries = Object.entries(VARIABLES).map(([name, schema]) => {
    const { success, data } = schema.safeParse(environment[name]?.trim() || undefined);
    if (success) return [name, data];
    throw new PlatformError(
      'INVALID_INPUT',
      `${name} must be ${schema.description}, but is ${quote(environment[name])}.`,
    );
  });
  const values = Object.fromEntries(entries) as Values;
  return {
    corsOrigins: values.PIGEONHOLE_CORS_ORIGINS,
    encoders: values.PIGEONHOLE_ENCODERS,
    webhookNetworks: values.PIGEONHOLE_WEBHOOK_NETWORKS,
    webhookPauses: values.PIGEONHOLE_WEBHOOK_PAUSES,
    maxRequestBytes: values.PIGEONHOLE_MAX_REQUEST_MB * MIB,
    maxAnswerCharacters: values.PIGEONHOLE_MAX_ANSWER_MB * MIB,
    maxUploadBytes: values.PIGEONHOLE_MAX_UPLOAD_MB * MIB,
    maxQueryDepth: values.PIGEONHOLE_MAX_QUERY_DEPTH,
    maxQueryCost: values.PIGEONHOLE_MAX_QUERY_COST,
    requestsPerMinute: values.PIGEONHOLE_REQUESTS_PER_MINUTE,
    jobMemoryBytes: values.PIGEONHOLE_JOB_MEMORY_MB * MIB,
    threads: values.PIGEONHOLE_THREADS,
    logLevel: values.PIGEONHOLE_LOG_LEVEL,
    modelCacheBytes: values.PIGEONHOLE_MODEL_CACHE_MB * MIB,
  };
}

export type Configuration = Readonly<ReturnType<typeof readConfiguration>>;
