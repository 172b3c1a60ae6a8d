-- CreateTable
CREATE TABLE "Account" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "accountId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "secretHash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "scopes" JSONB NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "ApiKey_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account" ("id") ON DELETE CASCADE ON UPDATE CASCADE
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
    "nameKey" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "assignable" BOOLEAN NOT NULL DEFAULT true,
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
    CONSTRAINT "Document_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus" ("id") ON DELETE CASCADE ON UPDATE CASCADE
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

    PRIMARY KEY ("modelName", "alias"),
    CONSTRAINT "ModelAlias_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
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
    "statisticsFileId" INTEGER NOT NULL,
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
    "metadata" JSONB,
    "published" BOOLEAN NOT NULL DEFAULT false,
    "categoryId" INTEGER,
    "filedBy" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Listing_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Listing_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Listing_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "Category" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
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
    "warnings" JSONB NOT NULL,
    "corpusId" INTEGER,
    "modelId" INTEGER,
    "uploadId" INTEGER,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" DATETIME,
    "finishedAt" DATETIME,
    CONSTRAINT "Job_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Job_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Job_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "StoredFile" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "Account_name_key" ON "Account"("name");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_secretHash_key" ON "ApiKey"("secretHash");

-- CreateIndex
CREATE INDEX "ApiKey_accountId_id_idx" ON "ApiKey"("accountId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Taxonomy_name_key" ON "Taxonomy"("name");

-- CreateIndex
CREATE INDEX "Category_taxonomyId_idx" ON "Category"("taxonomyId");

-- CreateIndex
CREATE UNIQUE INDEX "Category_parentId_nameKey_key" ON "Category"("parentId", "nameKey");

-- CreateIndex
CREATE UNIQUE INDEX "Corpus_name_key" ON "Corpus"("name");

-- CreateIndex
CREATE INDEX "Corpus_taxonomyId_id_idx" ON "Corpus"("taxonomyId", "id");

-- CreateIndex
CREATE INDEX "Document_corpusId_id_idx" ON "Document"("corpusId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Document_corpusId_identity_key" ON "Document"("corpusId", "identity");

-- CreateIndex
CREATE INDEX "DocumentLabel_categoryId_corpusId_position_idx" ON "DocumentLabel"("categoryId", "corpusId", "position");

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
CREATE INDEX "Listing_accountId_id_idx" ON "Listing"("accountId", "id");

-- CreateIndex
CREATE INDEX "Listing_taxonomyId_id_idx" ON "Listing"("taxonomyId", "id");

-- CreateIndex
CREATE INDEX "Listing_categoryId_published_id_idx" ON "Listing"("categoryId", "published", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Listing_accountId_taxonomyId_externalId_key" ON "Listing"("accountId", "taxonomyId", "externalId");

-- CreateIndex
CREATE INDEX "Prediction_modelId_id_idx" ON "Prediction"("modelId", "id");

-- CreateIndex
CREATE INDEX "Prediction_categoryId_idx" ON "Prediction"("categoryId");

-- CreateIndex
CREATE UNIQUE INDEX "Prediction_listingId_modelId_textHash_key" ON "Prediction"("listingId", "modelId", "textHash");

-- CreateIndex
CREATE UNIQUE INDEX "Job_uploadId_key" ON "Job"("uploadId");

-- CreateIndex
CREATE INDEX "Job_status_id_idx" ON "Job"("status", "id");

-- CreateIndex
CREATE INDEX "Job_corpusId_idx" ON "Job"("corpusId");

-- CreateIndex
CREATE INDEX "Job_modelId_idx" ON "Job"("modelId");
