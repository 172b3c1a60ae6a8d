-- AlterEnum
-- This migration adds more than one value to an enum.
-- With PostgreSQL versions 11 and earlier, this is not possible
-- in a single migration. This can be worked around by creating
-- multiple migrations, each migration adding only one value to
-- the enum.


ALTER TYPE "JobKind" ADD VALUE 'ERASE_LISTINGS';
ALTER TYPE "JobKind" ADD VALUE 'RETRAIN';

-- AlterTable
ALTER TABLE "Category" ADD COLUMN     "staysRetired" BOOLEAN;

-- AlterTable
ALTER TABLE "Feedback" ADD COLUMN     "author" TEXT,
ADD COLUMN     "formerPlace" JSON;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "retraining" JSON;

-- AlterTable
ALTER TABLE "Listing" ADD COLUMN     "decidedText" JSON,
ADD COLUMN     "filer" TEXT,
ADD COLUMN     "publishesAfterReview" BOOLEAN,
ADD COLUMN     "reviewReason" TEXT,
ADD COLUMN     "reviewer" TEXT,
ADD COLUMN     "reviewerName" TEXT,
ADD COLUMN     "ruleId" INTEGER;

-- AlterTable
ALTER TABLE "Model" ADD COLUMN     "readsListings" BOOLEAN;

-- AlterTable
ALTER TABLE "ModelDay" ADD COLUMN     "warnedSigns" JSON;

-- AlterTable
ALTER TABLE "Move" ADD COLUMN     "holds" BOOLEAN;

-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN     "ruleId" INTEGER;

-- AlterTable
ALTER TABLE "Reclassification" ADD COLUMN     "draftRule" JSON;

-- AlterTable
ALTER TABLE "Taxonomy" ADD COLUMN     "rulesVersion" INTEGER;

-- CreateTable
CREATE TABLE "ListingClaim" (
    "listingId" INTEGER NOT NULL,
    "reviewer" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ListingClaim_pkey" PRIMARY KEY ("listingId")
);

-- CreateTable
CREATE TABLE "Rule" (
    "id" SERIAL NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "categoryId" INTEGER,
    "conditions" JSON NOT NULL,

    CONSTRAINT "Rule_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RetrainingSchedule" (
    "modelName" TEXT NOT NULL,
    "cron" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "testCorpusId" INTEGER,
    "nextRunAt" TIMESTAMP(3) NOT NULL,
    "keyId" INTEGER,
    "keyName" TEXT,

    CONSTRAINT "RetrainingSchedule_pkey" PRIMARY KEY ("modelName")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" SERIAL NOT NULL,
    "accountId" INTEGER NOT NULL,
    "url" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "events" JSON NOT NULL,
    "isStaff" BOOLEAN NOT NULL,
    "keyId" INTEGER,
    "limits" JSON,
    "busyUntil" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "WebhookDelivery" (
    "id" SERIAL NOT NULL,
    "webhookId" INTEGER NOT NULL,
    "eventId" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "attemptCount" INTEGER NOT NULL DEFAULT 0,
    "nextAttemptAt" TIMESTAMP(3),
    "lastAttemptAt" TIMESTAMP(3),
    "responseStatus" INTEGER,
    "error" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "WebhookDelivery_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Rule_taxonomyId_position_idx" ON "Rule"("taxonomyId", "position");

-- CreateIndex
CREATE INDEX "Webhook_accountId_id_idx" ON "Webhook"("accountId", "id");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_id_idx" ON "WebhookDelivery"("webhookId", "id");

-- CreateIndex
CREATE INDEX "WebhookDelivery_webhookId_nextAttemptAt_idx" ON "WebhookDelivery"("webhookId", "nextAttemptAt");

-- AddForeignKey
ALTER TABLE "ListingClaim" ADD CONSTRAINT "ListingClaim_listingId_fkey" FOREIGN KEY ("listingId") REFERENCES "Listing"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Rule" ADD CONSTRAINT "Rule_taxonomyId_fkey" FOREIGN KEY ("taxonomyId") REFERENCES "Taxonomy"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Webhook" ADD CONSTRAINT "Webhook_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "WebhookDelivery" ADD CONSTRAINT "WebhookDelivery_webhookId_fkey" FOREIGN KEY ("webhookId") REFERENCES "Webhook"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A person's choice counts as a reviewer's if its latest feedback was accepted.
UPDATE "Listing" SET "filer" = CASE
    WHEN "filedBy" = 'MODEL' THEN 'MODEL'
    WHEN (SELECT "status" FROM "Feedback" WHERE "listingId" = "Listing"."id" ORDER BY "id" DESC LIMIT 1) = 'ACCEPTED' THEN 'REVIEWER'
    ELSE 'PARTNER' END
WHERE "filedBy" IS NOT NULL;
