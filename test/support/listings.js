const STATE =
  'id updatedAt filer published held reviewReason reviewerName rule { name } category { name } prediction { id abstention }';

/** Sends listings to the model "shop", published. Each is a text, or the fields of one. */
export async function submit(client, byExternalId, more) {
  const listings = Object.entries(byExternalId).map(([externalId, given]) => ({
    externalId,
    published: true,
    ...(typeof given === 'string' ? { text: given } : given),
  }));
  const selection = `predictions { listing { ${STATE.replace('reviewerName ', '')} } }`;
  const { predictions } = await client.act(
    'createPredictions',
    { model: 'shop', listings, ...more },
    selection,
  );
  return predictions.map(({ listing }) => listing);
}

/** `staff` needs the scope MANAGE. */
export const stateOf = (staff, { id }) => staff.get(`{ node(id: "${id}") { ... on Listing { ${STATE} } } }`);

export const correction = ({ prediction }, categoryId, more) => ({
  corrections: [{ predictionId: prediction.id, categoryId }],
  ...more,
});

export async function queuedIds(staff, session) {
  const query = 'query ($session: String) { reviewQueue(first: 200, session: $session) { nodes { id } } }';
  return (await staff.get(query, { session })).nodes.map(({ id }) => id);
}

export const filedIn = (name, filer) => ({ category: { name }, filer });
