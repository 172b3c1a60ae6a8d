// What the serving thread and a request thread tell each other. Requests themselves travel as HTTP, over a `PortSocket`.
import type { MessagePort } from 'node:worker_threads';
import type { Level } from 'pino';
import type { EngineError, WantedEncoder } from '../../engine/base.js';
import type { EncodeCall } from '../../formats/encoders/process/messages.js';
import type { Configuration } from '../../platform/base/configuration.js';
import type { Location } from '../../platform/database/location.js';

export interface ThreadSettings {
  readonly location: Location;
  readonly configuration: Configuration;
  readonly adminKey: string | undefined;
  readonly logLevel: string;
  readonly reportsStatements: boolean;
}

/** Without `call`, it asks for the encoder's description. */
export interface EncoderCall {
  readonly kind: 'encoder';
  readonly id: number;
  readonly wanted: WantedEncoder;
  readonly call?: EncodeCall;
}

export interface EncoderReply extends Pick<EncoderCall, 'kind' | 'id'> {
  readonly result?: unknown;
  readonly error?: Error;
  readonly code?: EngineError['code'];
}

export type ToThread =
  | EncoderReply
  | { readonly kind: 'connection'; readonly port: MessagePort }
  | { readonly kind: 'model file'; readonly modelId: number; readonly file: Uint8Array | null }
  | { readonly kind: 'run jobs' | 'end subscriptions' | 'stop' };

export type FromThread =
  | EncoderCall
  | { readonly kind: 'ready' }
  | { readonly kind: 'job stored'; readonly jobId?: number }
  | { readonly kind: 'model file'; readonly modelId: number }
  | { readonly kind: 'log'; readonly line: string }
  | { readonly kind: 'statement'; readonly sql: string };

export interface LogLine {
  readonly level: Level;
  readonly msg: string;
}
