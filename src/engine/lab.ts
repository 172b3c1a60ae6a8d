export const lab: Record<string, number | undefined> = JSON.parse(process.env.LAB ?? '{}') as Record<
  string,
  number
>;
