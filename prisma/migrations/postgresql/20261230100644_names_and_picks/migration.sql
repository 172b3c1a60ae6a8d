-- AlterTable
ALTER TABLE "Category" ADD COLUMN     "description" TEXT,
ADD COLUMN     "synonyms" JSON;

-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "picked" TEXT;

-- AlterTable
ALTER TABLE "Model" ADD COLUMN     "answersByName" BOOLEAN;

-- AlterTable
ALTER TABLE "Prediction" ADD COLUMN     "measured" BOOLEAN;

-- AlterTable
ALTER TABLE "StagedDocument" ADD COLUMN     "picked" TEXT;

-- CreateTable
CREATE TABLE "DocumentPick" (
    "documentId" INTEGER NOT NULL,
    "corpusId" INTEGER NOT NULL,
    "picked" TEXT,
    "reservedUntil" TIMESTAMP(3) NOT NULL,
    "skipped" BOOLEAN NOT NULL DEFAULT false,
    "labelledAt" TIMESTAMP(3),

    CONSTRAINT "DocumentPick_pkey" PRIMARY KEY ("documentId")
);

-- CreateIndex
CREATE INDEX "DocumentPick_corpusId_idx" ON "DocumentPick"("corpusId");

-- AddForeignKey
ALTER TABLE "DocumentPick" ADD CONSTRAINT "DocumentPick_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;
