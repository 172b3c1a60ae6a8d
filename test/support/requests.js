// The requests that clients depend on. A change that breaks one of these breaks them.
const USER_ERRORS = 'userErrors { code field message }';

const ANSWER = `
  fragment Answer on Classification {
    category { id name path } probability abstention suggestions { category { id path } probability }
  }`;

export const CREATE_CORPUS = `
  mutation ($name: String!) {
    createCorpus(input: { name: $name }) { corpus { id name taxonomy { id } } ${USER_ERRORS} }
  }`;

export const ADD_DOCUMENTS = `
  mutation ($corpusId: ID!, $documents: [DocumentInput!]!) {
    addDocuments(input: { corpusId: $corpusId, documents: $documents }) {
      corpus { documentCount } ${USER_ERRORS}
    }
  }`;

export const TRAIN_MODEL = `
  mutation ($corpusId: ID!, $name: String!, $settings: TrainingSettings) {
    trainModel(input: { corpusId: $corpusId, name: $name, settings: $settings }) { job { id } ${USER_ERRORS} }
  }`;

export const JOB_STATUS = `query ($id: ID!) { job(id: $id) { status progress error warnings } }`;

export const CLASSIFY = `
  query ($model: String!, $text: String!) {
    classify(model: $model, text: $text, top: 3) { ...Answer model { name version } }
  } ${ANSWER}`;

export const CLASSIFY_BATCH = `
  query ($model: String!, $texts: [String!]!) {
    classifyBatch(model: $model, texts: $texts, top: 3) { ...Answer }
  } ${ANSWER}`;

export const CREATE_PREDICTIONS = `
  mutation ($model: String!, $listings: [ListingInput!]!) {
    createPredictions(input: { model: $model, listings: $listings }) {
      predictions { id externalId category { path } probability } ${USER_ERRORS}
    }
  }`;

export const BROWSE = `
  query ($corpus: String!) {
    corpus(name: $corpus) {
      documentCount
      taxonomy {
        roots(first: 50) {
          nodes {
            id name documentCount
            children(first: 50) { nodes { id name path documentCount } pageInfo { hasNextPage endCursor } }
          }
        }
      }
    }
  }`;

export const MODEL_REPORT = `
  query ($model: String!) {
    model(ref: $model) {
      id version supportsProbabilities
      evaluation {
        accuracy macroF1 routerAccuracy calibrationError
        categories(first: 20) { nodes { category { path } precision recall f1 support } }
        confusions(first: 10) { nodes { actual { path } predicted { path } count } }
      }
      vocabulary { size terms(first: 20) { nodes { text documentFrequency } } }
    }
  }`;

export const CREATE_API_KEY = `
  mutation ($name: String!, $scopes: [Scope!]!) {
    createApiKey(input: { name: $name, scopes: $scopes }) { secret ${USER_ERRORS} }
  }`;
