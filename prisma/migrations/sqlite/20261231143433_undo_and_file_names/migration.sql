-- AlterTable
ALTER TABLE "Feedback" ADD COLUMN "undo" JSONB;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN "fileName" TEXT;
