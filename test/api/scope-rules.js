// Who may see what, written down apart from the code. MANAGE may all that the four lower scopes may, and ADMIN all.

/** For each type: its fields, by the scopes that open them. `ANY` is whoever may see the type. */
export const FIELDS = {
  Query: {
    'BROWSE ANALYZE': 'corpora corpus taxonomies taxonomy',
    'BROWSE CLASSIFY SUBMIT ANALYZE': 'viewer',
    'BROWSE SUBMIT': 'listings',
    'BROWSE SUBMIT ANALYZE': 'node',
    BROWSE: 'searchListings',
    CLASSIFY: 'classify classifyBatch',
    SUBMIT:
      'feedback jobs job listing listingChanges predictions reclassifications categories category webhooks webhookDeliveries',
    ANALYZE: 'compareModels versionsCsv documents experiments experiment models model vocabularies',
    MANAGE: 'accounts reviewQueue',
    ADMIN: 'auditEntries apiKeys',
  },
  Mutation: {
    SUBMIT: `createPredictions confirmPredictions correctPredictions deletePrediction updateListing withdrawListing deleteListing
      startReclassification applyReclassification deleteReclassification cancelJob deleteJob
      refileListing eraseListings createWebhook deleteWebhook resendWebhookDelivery`,
    MANAGE: `createCorpus addDocuments relabelDocument checkLabels deleteCorpus deleteDocument acceptFeedback rejectFeedback
      undoFeedback claimListings returnListingToQueue createRules updateRule moveRule deleteRule previewRule
      retrainModel scheduleRetraining unscheduleRetraining
      pickDocuments labelDocument describeCategory
      startExperiment resumeExperiment trainModelFromTrial deleteExperiment
      trainModel promoteModel rollBackModel deleteModelAlias deleteModel fitThresholds resetThresholds
      createTaxonomy importTaxonomy deleteTaxonomy createCategory renameCategory translateCategory setCategoryAssignable
      moveCategory reorderCategories mergeCategory retireCategory restoreCategory deleteCategory`,
    ADMIN: 'createAccount deleteAccount createApiKey revokeApiKey deleteApiKey',
  },
  Subscription: { SUBMIT: 'jobProgress' },
  Account: { ANY: 'id name createdAt', ADMIN: 'apiKeys' },
  Category: {
    ANY: 'id slug externalId assignable retired parent name path translations description synonyms ancestors mergedIds',
    'BROWSE ANALYZE': 'taxonomy children documentCount listingCount',
    BROWSE: 'listings',
  },
  Corpus: {
    ANY: 'id name growsTaxonomy createdAt taxonomy documentCount',
    ANALYZE: 'labelCheck documents models',
  },
  Experiment: {
    ANY: 'id name validation createdAt study corpus testCorpus trials finishedCount running status error warnings stability csv',
    MANAGE: 'job',
  },
  Job: {
    ANY: 'id kind status progress stage error errorCode report warnings createdAt startedAt finishedAt resultUrl fileName model',
    ANALYZE: 'corpus experiment retraining',
  },
  Listing: {
    ANY: 'id externalId text title description attributes metadata published held withdrawn filedBy filer createdAt updatedAt category',
    'BROWSE ANALYZE': 'taxonomy',
    SUBMIT: 'prediction predictions reviewReason rule',
    MANAGE: 'account reviewerName',
  },
  Model: {
    ANY: 'id name version supportsProbabilities answersByName',
    ANALYZE: `settings tokenizerVersion documentCount warnings createdAt aliases taxonomy corpus categories evaluation topics
      encoder topicsCsv vocabulary retrainingDue retrainingReasons rollbacks thresholds days retrainingSchedule recentListingCount`,
  },
  ModelDay: {
    ANY: `date volume abstentionCount meanConfidence unknownWordShare reviewedCount reviewedAccuracy driftWarnings neededVolume
      expectedConfidence expectedUnknownWordShare categoryMix`,
    MANAGE: 'unknownWords',
  },
  Taxonomy: {
    ANY: 'id name version createdAt roots categories category file corpora',
    ANALYZE: 'models',
    MANAGE: 'rules',
  },
  Translation: { ANY: 'language name' },
  Viewer: { ANY: 'keyName limits scopes' },
  KeyLimits: { ANY: 'corpora models' },
  Classification: {
    ANY: 'abstention basis categories category explanation fallback measured model probability rule suggestions',
  },
  Rule: { ANY: 'id name action', MANAGE: 'category conditions summary' },
  Webhook: { ANY: 'id url events isStaff createdAt', MANAGE: 'account' },
  ListingSearchConnection: {
    ANY: 'nodes edges pageInfo totalCount correctedQuery categoryCounts attributeCounts',
    CLASSIFY: 'suggestedCategories',
  },
  CategoryCount: { ANY: 'category count' },
  ValueCount: { ANY: 'value count' },
  Suggestion: { ANY: 'basis category probability' },
  Explanation: { ANY: 'groups meaning wordsAgainst wordsFor' },
  MeaningWeight: { ANY: 'probabilityFromWords similarity weight' },
  GroupRoute: { ANY: 'branch categories group inPlay margin' },
  WordWeight: { ANY: 'attribute weight word' },
};

/** The types, by the scopes that may reach them. Those not in FIELDS are open in all their fields. */
export const TYPES = {
  'BROWSE CLASSIFY SUBMIT ANALYZE': 'Category Translation Viewer KeyLimits',
  'BROWSE ANALYZE': 'Taxonomy Corpus',
  BROWSE: 'CategoryCount ValueCount',
  'BROWSE SUBMIT': 'Listing',
  'CLASSIFY SUBMIT ANALYZE': 'Model',
  'CLASSIFY SUBMIT': 'Rule Suggestion Explanation GroupRoute WordWeight MeaningWeight',
  CLASSIFY: 'Classification',
  SUBMIT:
    'Prediction Feedback ListingChange Reclassification Move Flow Job FileReport FileColumn SampleDocument ImportPlan FillReport DoubtfulRow SkippedRow UserError Webhook WebhookDelivery',
  ANALYZE: `Document LabelCheck SuspectLabel LabelConflict ModelCategory ModelEncoder EncoderGain Topic CurvePoint RetrainingReason Rollback Thresholds
    ModelDay DriftWarning CategoryShare Vocabulary Term TextVector WeightedTerm
    Evaluation Interval ReliabilityBin CoveragePoint CategoryMetrics Confusion ConfusionMatrix ConfusionCell Outcome GroupErrors
    Comparison CategoryChange DocumentChange Experiment Trial TrialFigures TrialMetrics Spread TopicScore TopicStability
    RetrainingReport RetrainingComparison RetrainingSchedule`,
  MANAGE: 'Account UnknownWord TaxonomyChange DocumentPick RuleConditions AttributeCondition',
  ADMIN: 'ApiKey AuditEntry',
};

/** What `node(id:)` finds, where that is less than the edges lead to. */
export const NODES = { Category: 'BROWSE ANALYZE', Model: 'ANALYZE', Job: 'MANAGE', Rule: 'MANAGE' };

export const ROUTES = {
  'GET /': 'NO KEY',
  'GET /assets/*': 'NO KEY',
  'GET /healthz': 'NO KEY',
  'GET /livez': 'NO KEY',
  'GET /graphql': 'BROWSE CLASSIFY SUBMIT ANALYZE',
  'POST /graphql': 'BROWSE CLASSIFY SUBMIT ANALYZE',
  'POST /imports': 'MANAGE',
  'POST /models': 'MANAGE',
  'POST /classifications': 'SUBMIT',
  'POST /listings': 'SUBMIT',
  'GET /exports/classified': 'SUBMIT',
  'GET /exports/corpus': 'ANALYZE',
  'GET /exports/libsvm': 'ANALYZE',
  'GET /exports/model': 'ANALYZE',
  'GET /metrics': 'ANALYZE',
};
