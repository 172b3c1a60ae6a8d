-- AlterTable
ALTER TABLE "Category" ADD COLUMN "description" TEXT;
ALTER TABLE "Category" ADD COLUMN "synonyms" JSONB;

-- AlterTable
ALTER TABLE "Document" ADD COLUMN "picked" TEXT;

-- AlterTable
ALTER TABLE "Model" ADD COLUMN "answersByName" BOOLEAN;

-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN "measured" BOOLEAN;

-- AlterTable
ALTER TABLE "StagedDocument" ADD COLUMN "picked" TEXT;

-- CreateTable
CREATE TABLE "DocumentPick" (
    "documentId" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "corpusId" INTEGER NOT NULL,
    "picked" TEXT,
    "reservedUntil" DATETIME NOT NULL,
    "skipped" BOOLEAN NOT NULL DEFAULT false,
    "labelledAt" DATETIME,
    CONSTRAINT "DocumentPick_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "DocumentPick_corpusId_idx" ON "DocumentPick"("corpusId");
