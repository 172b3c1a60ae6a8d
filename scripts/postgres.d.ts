export function startPostgres(options?: {
  isDurable?: boolean;
}): Promise<{ url: string; remove(): Promise<unknown> }>;
