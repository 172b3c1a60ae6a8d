-- AlterTable
ALTER TABLE "Category" ADD COLUMN "staysRetired" BOOLEAN;

-- AlterTable
ALTER TABLE "Feedback" ADD COLUMN "author" TEXT;
ALTER TABLE "Feedback" ADD COLUMN "formerPlace" JSONB;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN "retraining" JSONB;

-- AlterTable
ALTER TABLE "Listing" ADD COLUMN "decidedText" JSONB;
ALTER TABLE "Listing" ADD COLUMN "filer" TEXT;
ALTER TABLE "Listing" ADD COLUMN "publishesAfterReview" BOOLEAN;
ALTER TABLE "Listing" ADD COLUMN "reviewReason" TEXT;
ALTER TABLE "Listing" ADD COLUMN "reviewer" TEXT;
ALTER TABLE "Listing" ADD COLUMN "reviewerName" TEXT;
ALTER TABLE "Listing" ADD COLUMN "ruleId" INTEGER;

-- AlterTable
ALTER TABLE "Model" ADD COLUMN "readsListings" BOOLEAN;

-- AlterTable
ALTER TABLE "ModelDay" ADD COLUMN "warnedSigns" JSONB;

-- AlterTable
ALTER TABLE "Move" ADD COLUMN "holds" BOOLEAN;

-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN "ruleId" INTEGER;

-- AlterTable
ALTER TABLE "Reclassification" ADD COLUMN "draftRule" JSONB;

-- AlterTable
ALTER TABLE "Taxonomy" ADD COLUMN "rulesVersion" INTEGER;

-- CreateTable
CREATE TABLE "ListingClaim" (
    "listingId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "reviewer" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "ListingClaim_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Rule" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "taxonomyId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "categoryId" INTEGER,
    "conditions" JSONB NOT NULL,
    CONSTRAINT "Rule_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RetrainingSchedule" (
    "modelName" TEXT NOT NULL PRIMARY KEY,
    "cron" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "testCorpusId" INTEGER,
    "nextRunAt" DATETIME NOT NULL,
    "keyId" INTEGER,
    "keyName" TEXT
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "accountId" INTEGER NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "events" JSONB NOT NULL,
    "isStaff" BOOLEAN NOT NULL,
    "keyId" INTEGER,
    "limits" JSONB,
    "busyUntil" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Webhook_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "WebhookDelivery" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "webhookId" INTEGER NOT NULL,
    "eventId" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "attemptCount" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" DATETIME,
    "lastAttemptAt" DATETIME,
    "responseStatus" INTEGER,
    "error" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "WebhookDelivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Rule_taxonomyId_position_idx" ON "Rule"("taxonomyId", "position");

-- CreateIndex
CREATE INDEX "Webhook_accountId_id_idx" ON "Webhook"("accountId", "id");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_id_idx" ON "WebhookDelivery"("webhookId", "id");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_nextAttemptAt_idx" ON "WebhookDelivery"("webhookId", "nextAttemptAt");

-- A person's choice counts as a reviewer's if its latest feedback was accepted.
UPDATE "Listing" SET "filer" = CASE
    WHEN "filedBy" = 'MODEL' THEN 'MODEL'
    WHEN (SELECT "status" FROM "Feedback" WHERE "listingId" = "Listing"."id" ORDER BY "id" DESC LIMIT 1) = 'ACCEPTED' THEN 'REVIEWER'
    ELSE 'PARTNER' END
WHERE "filedBy" IS NOT NULL;
