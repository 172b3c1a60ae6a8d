-- AlterTable
ALTER TABLE "Feedback" ADD COLUMN     "undo" JSON;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "fileName" TEXT;
