-- CreateEnum
CREATE TYPE "Decider" AS ENUM ('MODEL', 'PERSON');

-- CreateEnum
CREATE TYPE "FeedbackStatus" AS ENUM ('PENDING', 'ACCEPTED', 'REJECTED');

-- CreateEnum
CREATE TYPE "ReclassificationStage" AS ENUM ('NEW', 'PREVIEWED', 'APPLIED');

-- CreateEnum
CREATE TYPE "JobKind" AS ENUM ('IMPORT', 'PREVIEW_IMPORT', 'TRAIN', 'EXPERIMENT', 'CLASSIFY_FILE', 'RECLASSIFY', 'CHECK_LABELS', 'FIT_THRESHOLDS', 'UPLOAD_MODEL');

-- CreateEnum
CREATE TYPE "JobStatus" AS ENUM ('QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED');

-- CreateTable
CREATE TABLE "Account" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "changeCount" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" SERIAL NOT NULL,
    "accountId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "secretHash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "scopes" JSON NOT NULL,
    "limits" JSON,
    "requestsPerMinute" INTEGER,
    "expiresAt" TIMESTAMP(3),
    "revokedAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "ApiKey_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditEntry" (
    "id" SERIAL NOT NULL,
    "action" TEXT NOT NULL,
    "subjectId" INTEGER NOT NULL,
    "summary" TEXT NOT NULL,
    "keyId" INTEGER,
    "keyName" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "AuditEntry_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Restoration" (
    "id" TEXT NOT NULL,

    CONSTRAINT "Restoration_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RateCount" (
    "key" TEXT NOT NULL,
    "points" INTEGER NOT NULL,
    "expire" BIGINT,

    CONSTRAINT "RateCount_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "Taxonomy" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL DEFAULT 1,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Taxonomy_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Category" (
    "id" SERIAL NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "parentId" INTEGER,
    "name" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "assignable" BOOLEAN NOT NULL DEFAULT true,
    "retired" BOOLEAN NOT NULL DEFAULT false,
    "successorId" INTEGER,
    "externalId" TEXT,
    "slug" TEXT NOT NULL,
    "formerSlugs" JSON NOT NULL,
    "formerPaths" JSON NOT NULL,
    "translations" JSON NOT NULL,

    CONSTRAINT "Category_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Corpus" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "growsTaxonomy" BOOLEAN NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Corpus_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Document" (
    "id" SERIAL NOT NULL,
    "corpusId" INTEGER NOT NULL,
    "identity" TEXT NOT NULL,
    "externalId" TEXT,
    "text" TEXT,
    "title" TEXT,
    "description" TEXT,
    "date" TIMESTAMP(3),
    "listingId" INTEGER,

    CONSTRAINT "Document_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "DocumentLabel" (
    "documentId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "categoryId" INTEGER NOT NULL,
    "corpusId" INTEGER NOT NULL,

    CONSTRAINT "DocumentLabel_pkey" PRIMARY KEY ("documentId","position")
);

-- CreateTable
CREATE TABLE "LabelCheck" (
    "corpusId" INTEGER NOT NULL,
    "documentCount" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "LabelCheck_pkey" PRIMARY KEY ("corpusId")
);

-- CreateTable
CREATE TABLE "SuspectLabel" (
    "id" SERIAL NOT NULL,
    "corpusId" INTEGER NOT NULL,
    "documentId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL DEFAULT 0,
    "labelProbability" DOUBLE PRECISION NOT NULL,
    "likelierId" INTEGER NOT NULL,
    "probability" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "SuspectLabel_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ConflictingDocument" (
    "documentId" INTEGER NOT NULL,
    "corpusId" INTEGER NOT NULL,
    "textNumber" INTEGER NOT NULL,

    CONSTRAINT "ConflictingDocument_pkey" PRIMARY KEY ("documentId")
);

-- CreateTable
CREATE TABLE "Stage" (
    "id" SERIAL NOT NULL,
    "jobId" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Stage_pkey" PRIMARY KEY ("id")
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
    "date" TIMESTAMP(3),
    "labelSet" INTEGER NOT NULL,

    CONSTRAINT "StagedDocument_pkey" PRIMARY KEY ("stageId","position")
);

-- CreateTable
CREATE TABLE "StagedLabel" (
    "stageId" INTEGER NOT NULL,
    "labelSet" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "categoryId" INTEGER NOT NULL,
    "identitySuffix" TEXT NOT NULL,

    CONSTRAINT "StagedLabel_pkey" PRIMARY KEY ("stageId","labelSet","position")
);

-- CreateTable
CREATE TABLE "StoredFile" (
    "id" SERIAL NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "StoredFile_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "FileChunk" (
    "fileId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "FileChunk_pkey" PRIMARY KEY ("fileId","position")
);

-- CreateTable
CREATE TABLE "ModelName" (
    "name" TEXT NOT NULL,
    "lastVersion" INTEGER NOT NULL,

    CONSTRAINT "ModelName_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Model" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "corpusId" INTEGER,
    "fileId" INTEGER NOT NULL,
    "settings" JSON NOT NULL,
    "tokenizerVersion" INTEGER NOT NULL,
    "documentCount" INTEGER NOT NULL,
    "supportsProbabilities" BOOLEAN NOT NULL,
    "lastCategoryId" INTEGER NOT NULL,
    "lastDocumentId" INTEGER NOT NULL,
    "warnings" JSON NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Model_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelAlias" (
    "modelName" TEXT NOT NULL,
    "alias" TEXT NOT NULL,
    "modelId" INTEGER NOT NULL,
    "earlierIds" JSON NOT NULL,

    CONSTRAINT "ModelAlias_pkey" PRIMARY KEY ("modelName","alias")
);

-- CreateTable
CREATE TABLE "ThresholdFit" (
    "id" SERIAL NOT NULL,
    "modelId" INTEGER NOT NULL,
    "corpusId" INTEGER,
    "evidence" BYTEA NOT NULL,

    CONSTRAINT "ThresholdFit_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ModelDay" (
    "modelId" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "volume" INTEGER NOT NULL,
    "abstentionCount" INTEGER NOT NULL,
    "confidenceSum" DOUBLE PRECISION NOT NULL,
    "wordCount" DOUBLE PRECISION NOT NULL,
    "unknownWordCount" DOUBLE PRECISION NOT NULL,
    "categoryCounts" JSON NOT NULL,

    CONSTRAINT "ModelDay_pkey" PRIMARY KEY ("modelId","day")
);

-- CreateTable
CREATE TABLE "ModelCategory" (
    "modelId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "categoryId" INTEGER NOT NULL,
    "path" JSON NOT NULL,
    "documentCount" INTEGER NOT NULL,
    "group" INTEGER NOT NULL,

    CONSTRAINT "ModelCategory_pkey" PRIMARY KEY ("modelId","position")
);

-- CreateTable
CREATE TABLE "Vocabulary" (
    "id" INTEGER NOT NULL,
    "size" INTEGER NOT NULL,
    "keptCount" INTEGER NOT NULL,
    "statisticsFileId" INTEGER,

    CONSTRAINT "Vocabulary_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Evaluation" (
    "modelId" INTEGER NOT NULL,
    "outcomes" JSON NOT NULL,

    CONSTRAINT "Evaluation_pkey" PRIMARY KEY ("modelId")
);

-- CreateTable
CREATE TABLE "Experiment" (
    "id" SERIAL NOT NULL,
    "name" TEXT,
    "corpusId" INTEGER,
    "testCorpusId" INTEGER,
    "usesTestCorpus" BOOLEAN NOT NULL,
    "validation" JSON NOT NULL,
    "revisions" JSON,
    "design" JSON NOT NULL,
    "jobId" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Experiment_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Trial" (
    "id" SERIAL NOT NULL,
    "experimentId" INTEGER NOT NULL,
    "plan" JSON NOT NULL,
    "result" JSON,

    CONSTRAINT "Trial_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Listing" (
    "id" SERIAL NOT NULL,
    "accountId" INTEGER NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "externalId" TEXT NOT NULL,
    "text" TEXT,
    "title" TEXT,
    "description" TEXT,
    "textHash" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,
    "metadata" JSON,
    "withdrawn" BOOLEAN NOT NULL DEFAULT false,
    "published" BOOLEAN NOT NULL DEFAULT false,
    "categoryId" INTEGER,
    "filedBy" "Decider",
    "modelId" INTEGER,
    "certainty" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Listing_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ListingPlace" (
    "categoryId" INTEGER NOT NULL,
    "id" INTEGER NOT NULL,

    CONSTRAINT "ListingPlace_pkey" PRIMARY KEY ("categoryId","id")
);

-- CreateTable
CREATE TABLE "BranchCount" (
    "id" INTEGER NOT NULL,
    "listingCount" INTEGER NOT NULL,

    CONSTRAINT "BranchCount_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ListingChange" (
    "accountId" INTEGER NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "externalId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "listingId" INTEGER NOT NULL,
    "changedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ListingChange_pkey" PRIMARY KEY ("accountId","taxonomyId","externalId")
);

-- CreateTable
CREATE TABLE "Feedback" (
    "id" SERIAL NOT NULL,
    "listingId" INTEGER NOT NULL,
    "predictionId" INTEGER,
    "modelId" INTEGER,
    "day" INTEGER NOT NULL,
    "categoryIds" JSON NOT NULL,
    "wasRight" BOOLEAN NOT NULL,
    "status" "FeedbackStatus" NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Feedback_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Reclassification" (
    "id" SERIAL NOT NULL,
    "accountId" INTEGER,
    "taxonomyId" INTEGER NOT NULL,
    "modelId" INTEGER,
    "demands" JSON NOT NULL,
    "lastListingId" INTEGER NOT NULL,
    "stage" "ReclassificationStage" NOT NULL DEFAULT 'NEW',
    "jobId" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Reclassification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Move" (
    "id" SERIAL NOT NULL,
    "reclassificationId" INTEGER NOT NULL,
    "listingId" INTEGER NOT NULL,
    "textHash" TEXT NOT NULL,
    "fromId" INTEGER,
    "toId" INTEGER NOT NULL,
    "probability" DOUBLE PRECISION,
    "applied" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "Move_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Prediction" (
    "id" SERIAL NOT NULL,
    "listingId" INTEGER NOT NULL,
    "modelId" INTEGER,
    "textHash" TEXT NOT NULL,
    "categoryId" INTEGER,
    "probability" DOUBLE PRECISION,
    "abstention" TEXT,
    "fallback" JSON,
    "suggestions" JSON NOT NULL,
    "categories" JSON NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Prediction_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Job" (
    "id" SERIAL NOT NULL,
    "kind" "JobKind" NOT NULL,
    "status" "JobStatus" NOT NULL DEFAULT 'QUEUED',
    "input" JSON NOT NULL,
    "attempt" INTEGER NOT NULL DEFAULT 0,
    "progress" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "stage" TEXT,
    "error" TEXT,
    "errorCode" TEXT,
    "report" JSON,
    "warnings" JSON NOT NULL,
    "corpusId" INTEGER,
    "modelId" INTEGER,
    "uploadId" INTEGER,
    "resultId" INTEGER,
    "keyId" INTEGER,
    "keyName" TEXT,
    "accountId" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "startedAt" TIMESTAMP(3),
    "finishedAt" TIMESTAMP(3),

    CONSTRAINT "Job_pkey" PRIMARY KEY ("id")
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

-- AddForeignKey
ALTER TABLE "ApiKey" ADD CONSTRAINT "ApiKey_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Category" ADD CONSTRAINT "Category_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Category" ADD CONSTRAINT "Category_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Category"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Corpus" ADD CONSTRAINT "Corpus_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Document" ADD CONSTRAINT "Document_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Document" ADD CONSTRAINT "Document_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DocumentLabel" ADD CONSTRAINT "DocumentLabel_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DocumentLabel" ADD CONSTRAINT "DocumentLabel_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "Category"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LabelCheck" ADD CONSTRAINT "LabelCheck_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SuspectLabel" ADD CONSTRAINT "SuspectLabel_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "LabelCheck"("corpusId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SuspectLabel" ADD CONSTRAINT "SuspectLabel_documentId_position_fkey" FOREIGN KEY ("documentId", "position") REFERENCES "DocumentLabel"("documentId", "position") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConflictingDocument" ADD CONSTRAINT "ConflictingDocument_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "LabelCheck"("corpusId") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ConflictingDocument" ADD CONSTRAINT "ConflictingDocument_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StagedDocument" ADD CONSTRAINT "StagedDocument_stageId_fkey" FOREIGN KEY ("stageId") REFERENCES "Stage"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StagedLabel" ADD CONSTRAINT "StagedLabel_stageId_fkey" FOREIGN KEY ("stageId") REFERENCES "Stage"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "FileChunk" ADD CONSTRAINT "FileChunk_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "StoredFile"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Model" ADD CONSTRAINT "Model_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Model" ADD CONSTRAINT "Model_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Model" ADD CONSTRAINT "Model_fileId_fkey" FOREIGN KEY ("fileId") REFERENCES "StoredFile"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelAlias" ADD CONSTRAINT "ModelAlias_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ThresholdFit" ADD CONSTRAINT "ThresholdFit_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ThresholdFit" ADD CONSTRAINT "ThresholdFit_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelDay" ADD CONSTRAINT "ModelDay_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelCategory" ADD CONSTRAINT "ModelCategory_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ModelCategory" ADD CONSTRAINT "ModelCategory_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "Category"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Vocabulary" ADD CONSTRAINT "Vocabulary_id_fkey" FOREIGN KEY ("id") REFERENCES "Model"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Vocabulary" ADD CONSTRAINT "Vocabulary_statisticsFileId_fkey" FOREIGN KEY ("statisticsFileId") REFERENCES "StoredFile"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Evaluation" ADD CONSTRAINT "Evaluation_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Experiment" ADD CONSTRAINT "Experiment_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Experiment" ADD CONSTRAINT "Experiment_testCorpusId_fkey" FOREIGN KEY ("testCorpusId") REFERENCES "Corpus"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Experiment" ADD CONSTRAINT "Experiment_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trial" ADD CONSTRAINT "Trial_experimentId_fkey" FOREIGN KEY ("experimentId") REFERENCES "Experiment"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Listing" ADD CONSTRAINT "Listing_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Listing" ADD CONSTRAINT "Listing_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Listing" ADD CONSTRAINT "Listing_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "Category"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BranchCount" ADD CONSTRAINT "BranchCount_id_fkey" FOREIGN KEY ("id") REFERENCES "Category"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ListingChange" ADD CONSTRAINT "ListingChange_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ListingChange" ADD CONSTRAINT "ListingChange_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Feedback" ADD CONSTRAINT "Feedback_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Feedback" ADD CONSTRAINT "Feedback_predictionId_fkey" FOREIGN KEY ("predictionId") REFERENCES "Prediction"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Feedback" ADD CONSTRAINT "Feedback_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reclassification" ADD CONSTRAINT "Reclassification_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reclassification" ADD CONSTRAINT "Reclassification_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reclassification" ADD CONSTRAINT "Reclassification_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Reclassification" ADD CONSTRAINT "Reclassification_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Move" ADD CONSTRAINT "Move_reclassificationId_fkey" FOREIGN KEY ("reclassificationId") REFERENCES "Reclassification"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Move" ADD CONSTRAINT "Move_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Prediction" ADD CONSTRAINT "Prediction_categoryId_fkey" FOREIGN KEY ("categoryId") REFERENCES "Category"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_corpusId_fkey" FOREIGN KEY ("corpusId") REFERENCES "Corpus"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_modelId_fkey" FOREIGN KEY ("modelId") REFERENCES "Model"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_uploadId_fkey" FOREIGN KEY ("uploadId") REFERENCES "StoredFile"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_resultId_fkey" FOREIGN KEY ("resultId") REFERENCES "StoredFile"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Job" ADD CONSTRAINT "Job_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE SET NULL ON UPDATE CASCADE;
