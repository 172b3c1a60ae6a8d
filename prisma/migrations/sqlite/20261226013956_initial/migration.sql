-- CreateTable
CREATE TABLE "Account" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "changeCount" INTEGER NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "accountId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "secretHash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "scopes" JSONB NOT NULL,
    "limits" JSONB,
    "requestsPerMinute" INTEGER,
    "expiresAt" DATETIME,
    "revokedAt" DATETIME,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "ApiKey_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "action" TEXT NOT NULL,
    "subjectId" INTEGER NOT NULL,
    "summary" TEXT NOT NULL,
    "keyId" INTEGER,
    "keyName" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Restoration" (
    "id" TEXT NOT NULL PRIMARY KEY
);

-- CreateTable
CREATE TABLE "RateCount" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "points" INTEGER NOT NULL,
    "expire" BIGINT
);

-- CreateTable
CREATE TABLE "Taxonomy" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Category" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "taxonomyId" INTEGER NOT NULL,
    "parentId" INTEGER,
    "name" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "assignable" BOOLEAN NOT NULL DEFAULT true,
    "retired" BOOLEAN NOT NULL DEFAULT false,
    "successorId" INTEGER,
    "externalId" TEXT,
    "slug" TEXT NOT NULL,
    "formerSlugs" JSONB NOT NULL,
    "formerPaths" JSONB NOT NULL,
    "translations" JSONB NOT NULL,
    CONSTRAINT "Category_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Category_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Category" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Corpus" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "growsTaxonomy" BOOLEAN NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Corpus_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Document" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "corpusId" INTEGER NOT NULL,
    "identity" TEXT NOT NULL,
    "externalId" TEXT,
    "text" TEXT,
    "title" TEXT,
    "description" TEXT,
    "date" DATETIME,
    "listingId" INTEGER,
    CONSTRAINT "Document_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Document_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DocumentLabel" (
    "documentId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "categoryId" INTEGER NOT NULL,
    "corpusId" INTEGER NOT NULL,

    PRIMARY KEY ("documentId", "position"),
    CONSTRAINT "DocumentLabel_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "DocumentLabel_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "Category" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LabelCheck" (
    "corpusId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "documentCount" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "LabelCheck_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SuspectLabel" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "corpusId" INTEGER NOT NULL,
    "documentId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL DEFAULT 0,
    "labelProbability" REAL NOT NULL,
    "likelierId" INTEGER NOT NULL,
    "probability" REAL NOT NULL,
    CONSTRAINT "SuspectLabel_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "LabelCheck" ("corpusId") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "SuspectLabel_documentId_position_fkey" FOREIGN KEY ("documentId", "position") REFERENCES "DocumentLabel" ("documentId", "position") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ConflictingDocument" (
    "documentId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "corpusId" INTEGER NOT NULL,
    "textNumber" INTEGER NOT NULL,
    CONSTRAINT "ConflictingDocument_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "LabelCheck" ("corpusId") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ConflictingDocument_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Stage" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "jobId" INTEGER,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "StagedDocument" (
    "stageId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "identity" TEXT NOT NULL,
    "externalId" TEXT,
    "text" TEXT,
    "title" TEXT,
    "description" TEXT,
    "date" DATETIME,
    "labelSet" INTEGER NOT NULL,

    PRIMARY KEY ("stageId", "position"),
    CONSTRAINT "StagedDocument_stageId_fkey" FOREIGN KEY ("stageId") REFERENCES "Stage" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "StagedLabel" (
    "stageId" INTEGER NOT NULL,
    "labelSet" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "categoryId" INTEGER NOT NULL,
    "identitySuffix" TEXT NOT NULL,

    PRIMARY KEY ("stageId", "labelSet", "position"),
    CONSTRAINT "StagedLabel_stageId_fkey" FOREIGN KEY ("stageId") REFERENCES "Stage" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "StoredFile" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "FileChunk" (
    "fileId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BLOB NOT NULL,

    PRIMARY KEY ("fileId", "position"),
    CONSTRAINT "FileChunk_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "StoredFile" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ModelName" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "lastVersion" INTEGER NOT NULL
);

-- CreateTable
CREATE TABLE "Model" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "corpusId" INTEGER,
    "fileId" INTEGER NOT NULL,
    "settings" JSONB NOT NULL,
    "tokenizerVersion" INTEGER NOT NULL,
    "documentCount" INTEGER NOT NULL,
    "supportsProbabilities" BOOLEAN NOT NULL,
    "lastCategoryId" INTEGER NOT NULL,
    "lastDocumentId" INTEGER NOT NULL,
    "warnings" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Model_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Model_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Model_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "StoredFile" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ModelAlias" (
    "modelName" TEXT NOT NULL,
    "alias" TEXT NOT NULL,
    "modelId" INTEGER NOT NULL,
    "earlierIds" JSONB NOT NULL,

    PRIMARY KEY ("modelName", "alias"),
    CONSTRAINT "ModelAlias_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ThresholdFit" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "modelId" INTEGER NOT NULL,
    "corpusId" INTEGER,
    "evidence" BLOB NOT NULL,
    CONSTRAINT "ThresholdFit_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ThresholdFit_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ModelDay" (
    "modelId" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "volume" INTEGER NOT NULL,
    "abstentionCount" INTEGER NOT NULL,
    "confidenceSum" REAL NOT NULL,
    "wordCount" REAL NOT NULL,
    "unknownWordCount" REAL NOT NULL,
    "categoryCounts" JSONB NOT NULL,

    PRIMARY KEY ("modelId", "day"),
    CONSTRAINT "ModelDay_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ModelCategory" (
    "modelId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "categoryId" INTEGER NOT NULL,
    "path" JSONB NOT NULL,
    "documentCount" INTEGER NOT NULL,
    "group" INTEGER NOT NULL,

    PRIMARY KEY ("modelId", "position"),
    CONSTRAINT "ModelCategory_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ModelCategory_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "Category" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Vocabulary" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "size" INTEGER NOT NULL,
    "keptCount" INTEGER NOT NULL,
    "statisticsFileId" INTEGER,
    CONSTRAINT "Vocabulary_id_fkey" FOREIGN KEY ("id") REFERENCES "Model" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Vocabulary_statisticsFileId_fkey" FOREIGN KEY ("statisticsFileId") REFERENCES "StoredFile" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Evaluation" (
    "modelId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "outcomes" JSONB NOT NULL,
    CONSTRAINT "Evaluation_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Experiment" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT,
    "corpusId" INTEGER,
    "testCorpusId" INTEGER,
    "usesTestCorpus" BOOLEAN NOT NULL,
    "validation" JSONB NOT NULL,
    "revisions" JSONB,
    "design" JSONB NOT NULL,
    "jobId" INTEGER,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Experiment_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Experiment_testCorpusId_fkey" FOREIGN KEY ("testCorpusId") REFERENCES "Corpus" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Experiment_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Trial" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "experimentId" INTEGER NOT NULL,
    "plan" JSONB NOT NULL,
    "result" JSONB,
    CONSTRAINT "Trial_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Listing" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "accountId" INTEGER NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "externalId" TEXT NOT NULL,
    "text" TEXT,
    "title" TEXT,
    "description" TEXT,
    "textHash" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,
    "metadata" JSONB,
    "withdrawn" BOOLEAN NOT NULL DEFAULT false,
    "published" BOOLEAN NOT NULL DEFAULT false,
    "categoryId" INTEGER,
    "filedBy" TEXT,
    "modelId" INTEGER,
    "certainty" INTEGER,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Listing_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Listing_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Listing_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "Category" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ListingPlace" (
    "categoryId" INTEGER NOT NULL,
    "id" INTEGER NOT NULL,

    PRIMARY KEY ("categoryId", "id")
);

-- CreateTable
CREATE TABLE "BranchCount" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "listingCount" INTEGER NOT NULL,
    CONSTRAINT "BranchCount_id_fkey" FOREIGN KEY ("id") REFERENCES "Category" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ListingChange" (
    "accountId" INTEGER NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "externalId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "listingId" INTEGER NOT NULL,
    "changedAt" DATETIME NOT NULL,

    PRIMARY KEY ("accountId", "taxonomyId", "externalId"),
    CONSTRAINT "ListingChange_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ListingChange_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Feedback" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "listingId" INTEGER NOT NULL,
    "predictionId" INTEGER,
    "modelId" INTEGER,
    "day" INTEGER NOT NULL,
    "categoryIds" JSONB NOT NULL,
    "wasRight" BOOLEAN NOT NULL,
    "status" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Feedback_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Feedback_predictionId_fkey" FOREIGN KEY ("predictionId") REFERENCES "Prediction" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Feedback_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Reclassification" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "accountId" INTEGER,
    "taxonomyId" INTEGER NOT NULL,
    "modelId" INTEGER,
    "demands" JSONB NOT NULL,
    "lastListingId" INTEGER NOT NULL,
    "stage" TEXT NOT NULL DEFAULT 'NEW',
    "jobId" INTEGER,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Reclassification_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Reclassification_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Reclassification_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Reclassification_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Move" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "reclassificationId" INTEGER NOT NULL,
    "listingId" INTEGER NOT NULL,
    "textHash" TEXT NOT NULL,
    "fromId" INTEGER,
    "toId" INTEGER NOT NULL,
    "probability" REAL,
    "applied" BOOLEAN NOT NULL DEFAULT false,
    CONSTRAINT "Move_reclassificationId_fkey" FOREIGN KEY ("reclassificationId") REFERENCES "Reclassification" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Move_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Prediction" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "listingId" INTEGER NOT NULL,
    "modelId" INTEGER,
    "textHash" TEXT NOT NULL,
    "categoryId" INTEGER,
    "probability" REAL,
    "abstention" TEXT,
    "fallback" JSONB,
    "suggestions" JSONB NOT NULL,
    "categories" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Prediction_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Prediction_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Prediction_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "Category" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Job" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "kind" TEXT NOT NULL,
    "status" TEXT NOT NULL DEFAULT 'QUEUED',
    "input" JSONB NOT NULL,
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "progress" REAL NOT NULL DEFAULT 0,
    "stage" TEXT,
    "error" TEXT,
    "errorCode" TEXT,
    "report" JSONB,
    "warnings" JSONB NOT NULL,
    "corpusId" INTEGER,
    "modelId" INTEGER,
    "uploadId" INTEGER,
    "resultId" INTEGER,
    "keyId" INTEGER,
    "keyName" TEXT,
    "accountId" INTEGER,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" DATETIME,
    "finishedAt" DATETIME,
    CONSTRAINT "Job_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Job_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Job_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "StoredFile" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Job_resultId_fkey" FOREIGN KEY ("resultId") REFERENCES "StoredFile" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Job_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "Account_name_key" ON "Account"("name");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_secretHash_key" ON "ApiKey"("secretHash");

-- CreateIndex
CREATE INDEX "ApiKey_accountId_id_idx" ON "ApiKey"("accountId", "id");

-- CreateIndex
CREATE INDEX "AuditEntry_subjectId_idx" ON "AuditEntry"("subjectId");

-- CreateIndex
CREATE UNIQUE INDEX "Taxonomy_name_key" ON "Taxonomy"("name");

-- CreateIndex
CREATE INDEX "Category_parentId_idx" ON "Category"("parentId");

-- CreateIndex
CREATE INDEX "Category_taxonomyId_idx" ON "Category"("taxonomyId");

-- CreateIndex
CREATE UNIQUE INDEX "Corpus_name_key" ON "Corpus"("name");

-- CreateIndex
CREATE INDEX "Corpus_taxonomyId_id_idx" ON "Corpus"("taxonomyId", "id");

-- CreateIndex
CREATE INDEX "Document_listingId_idx" ON "Document"("listingId");

-- CreateIndex
CREATE INDEX "Document_corpusId_id_idx" ON "Document"("corpusId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Document_corpusId_identity_key" ON "Document"("corpusId", "identity");

-- CreateIndex
CREATE INDEX "DocumentLabel_categoryId_corpusId_position_idx" ON "DocumentLabel"("categoryId", "corpusId", "position");

-- CreateIndex
CREATE INDEX "SuspectLabel_corpusId_id_idx" ON "SuspectLabel"("corpusId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "SuspectLabel_documentId_position_key" ON "SuspectLabel"("documentId", "position");

-- CreateIndex
CREATE INDEX "ConflictingDocument_corpusId_idx" ON "ConflictingDocument"("corpusId");

-- CreateIndex
CREATE UNIQUE INDEX "Model_fileId_key" ON "Model"("fileId");

-- CreateIndex
CREATE INDEX "Model_taxonomyId_id_idx" ON "Model"("taxonomyId", "id");

-- CreateIndex
CREATE INDEX "Model_corpusId_id_idx" ON "Model"("corpusId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Model_name_version_key" ON "Model"("name", "version");

-- CreateIndex
CREATE INDEX "ModelAlias_modelId_idx" ON "ModelAlias"("modelId");

-- CreateIndex
CREATE UNIQUE INDEX "ThresholdFit_modelId_key" ON "ThresholdFit"("modelId");

-- CreateIndex
CREATE INDEX "ModelCategory_categoryId_idx" ON "ModelCategory"("categoryId");

-- CreateIndex
CREATE UNIQUE INDEX "Vocabulary_statisticsFileId_key" ON "Vocabulary"("statisticsFileId");

-- CreateIndex
CREATE UNIQUE INDEX "Experiment_jobId_key" ON "Experiment"("jobId");

-- CreateIndex
CREATE INDEX "Experiment_corpusId_idx" ON "Experiment"("corpusId");

-- CreateIndex
CREATE INDEX "Experiment_testCorpusId_idx" ON "Experiment"("testCorpusId");

-- CreateIndex
CREATE INDEX "Trial_experimentId_id_idx" ON "Trial"("experimentId", "id");

-- CreateIndex
CREATE INDEX "Listing_certainty_id_idx" ON "Listing"("certainty", "id");

-- CreateIndex
CREATE INDEX "Listing_accountId_id_idx" ON "Listing"("accountId", "id");

-- CreateIndex
CREATE INDEX "Listing_taxonomyId_id_idx" ON "Listing"("taxonomyId", "id");

-- CreateIndex
CREATE INDEX "Listing_categoryId_published_id_idx" ON "Listing"("categoryId", "published", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Listing_accountId_taxonomyId_externalId_key" ON "Listing"("accountId", "taxonomyId", "externalId");

-- CreateIndex
CREATE INDEX "ListingPlace_id_idx" ON "ListingPlace"("id");

-- CreateIndex
CREATE INDEX "ListingChange_accountId_number_idx" ON "ListingChange"("accountId", "number");

-- CreateIndex
CREATE INDEX "Feedback_listingId_idx" ON "Feedback"("listingId");

-- CreateIndex
CREATE INDEX "Feedback_predictionId_idx" ON "Feedback"("predictionId");

-- CreateIndex
CREATE INDEX "Feedback_modelId_day_idx" ON "Feedback"("modelId", "day");

-- CreateIndex
CREATE INDEX "Feedback_status_id_idx" ON "Feedback"("status", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Reclassification_jobId_key" ON "Reclassification"("jobId");

-- CreateIndex
CREATE INDEX "Move_reclassificationId_id_idx" ON "Move"("reclassificationId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Move_listingId_reclassificationId_key" ON "Move"("listingId", "reclassificationId");

-- CreateIndex
CREATE INDEX "Prediction_modelId_id_idx" ON "Prediction"("modelId", "id");

-- CreateIndex
CREATE INDEX "Prediction_categoryId_idx" ON "Prediction"("categoryId");

-- CreateIndex
CREATE UNIQUE INDEX "Prediction_listingId_modelId_textHash_key" ON "Prediction"("listingId", "modelId", "textHash");

-- CreateIndex
CREATE UNIQUE INDEX "Job_uploadId_key" ON "Job"("uploadId");

-- CreateIndex
CREATE UNIQUE INDEX "Job_resultId_key" ON "Job"("resultId");

-- CreateIndex
CREATE INDEX "Job_status_id_idx" ON "Job"("status", "id");

-- CreateIndex
CREATE INDEX "Job_corpusId_idx" ON "Job"("corpusId");

-- CreateIndex
CREATE INDEX "Job_modelId_idx" ON "Job"("modelId");
