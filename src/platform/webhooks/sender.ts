// Signs and posts one delivery. The agents check each address as they connect, so a name cannot change its mind in between.
import { once } from 'node:events';
import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import {
  RequestFilteringHttpAgent,
  RequestFilteringHttpsAgent,
  type RequestFilteringAgentOptions,
} from 'request-filtering-agent';
import { Webhook as Signer } from 'standardwebhooks';
import type { Configuration } from '../base/configuration.js';
import type { Webhook, WebhookDelivery } from '../database/generated/client.js';

export const TIMEOUT_SECONDS = 15;
export const NOT_PUBLIC =
  'The address is not public. The operator can allow it in PIGEONHOLE_WEBHOOK_NETWORKS.';

export interface Attempt {
  readonly responseStatus: number | null;
  /** Null if the receiver has taken the delivery. */
  readonly error: string | null;
}

/** The agents' errors have no code. They also name the address, which a partner must not learn. */
const isRefusedAddress = (error: unknown): boolean =>
  error instanceof Error && error.message.includes('is not allowed');

export class Sender {
  readonly #agents: Record<'http' | 'https', RequestFilteringHttpAgent | RequestFilteringHttpsAgent>;

  constructor({ webhookNetworks }: Configuration, filter?: RequestFilteringAgentOptions['filter']) {
    const options = { allowIPAddressList: [...webhookNetworks], filter };
    this.#agents = {
      http: new RequestFilteringHttpAgent(options),
      https: new RequestFilteringHttpsAgent(options),
    };
  }

  /** Node.js follows no redirect here, and the answer's body is never read. */
  async post(
    url: string,
    headers: Record<string, string>,
    body: string,
    stop?: AbortSignal,
  ): Promise<Attempt> {
    const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    const options = { method: 'POST', headers, signal: stop ? AbortSignal.any([timeout, stop]) : timeout };
    try {
      const request = url.startsWith('https:')
        ? httpsRequest(url, { ...options, agent: this.#agents.https })
        : httpRequest(url, { ...options, agent: this.#agents.http });
      const [{ statusCode = 0 }] = (await once(request.end(body), 'response')) as [IncomingMessage];
      request.on('error', () => undefined).destroy();
      const note = statusCode >= 300 && statusCode < 400 ? ' Redirects are not followed.' : '';
      const isTaken = statusCode >= 200 && statusCode < 300;
      return {
        responseStatus: statusCode,
        error: isTaken ? null : `The receiver answered ${statusCode}.${note}`,
      };
    } catch (error) {
      if (isRefusedAddress(error)) return { responseStatus: null, error: NOT_PUBLIC };
      const cause = timeout.aborted
        ? `no answer within ${TIMEOUT_SECONDS} seconds`
        : ((error as NodeJS.ErrnoException).code ?? 'an unknown error');
      return { responseStatus: null, error: `The request failed with ${cause}.` };
    }
  }

  send({ url, secret }: Webhook, { eventId, body }: WebhookDelivery, stop: AbortSignal): Promise<Attempt> {
    const now = new Date();
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'Pigeonhole',
      'webhook-id': eventId,
      'webhook-timestamp': String(Math.floor(now.getTime() / 1000)),
      'webhook-signature': new Signer(secret).sign(eventId, now, body),
    };
    return this.post(url, headers, body, stop);
  }
}

/** Sends nothing: an agent asks its filter only about an address that it would connect to, and this filter says no. */
export async function leadsToForbiddenAddress(configuration: Configuration, url: string): Promise<boolean> {
  const allowed: string[] = [];
  const noteAndRefuse = (address: string): boolean => {
    allowed.push(address);
    return false;
  };
  const { error } = await new Sender(configuration, noteAndRefuse).post(url, {}, '');
  return error === NOT_PUBLIC && allowed.length === 0;
}
