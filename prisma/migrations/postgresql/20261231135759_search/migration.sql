-- CreateTable
CREATE TABLE "ListingWords" (
    "id" INTEGER NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "published" BOOLEAN NOT NULL,
    "categoryId" INTEGER,
    "tokens" tsvector NOT NULL,

    CONSTRAINT "ListingWords_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SearchWord" (
    "id" SERIAL NOT NULL,
    "word" TEXT NOT NULL,

    CONSTRAINT "SearchWord_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ListingAttribute" (
    "id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "categoryId" INTEGER,
    "value" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "number" DOUBLE PRECISION,

    CONSTRAINT "ListingAttribute_pkey" PRIMARY KEY ("id","name")
);

-- CreateIndex
CREATE INDEX "ListingWords_tokens_idx" ON "ListingWords" USING GIN ("tokens");

-- CreateIndex
CREATE INDEX "ListingWords_places" ON "ListingWords"("taxonomyId", "published", "id", "categoryId");

-- CreateIndex
CREATE UNIQUE INDEX "SearchWord_word_key" ON "SearchWord"("word");

-- CreateIndex
CREATE INDEX "ListingAttribute_values" ON "ListingAttribute"("taxonomyId", "name", "key", "id", "categoryId");

-- CreateIndex
CREATE INDEX "ListingAttribute_numbers" ON "ListingAttribute"("taxonomyId", "name", "number", "id", "categoryId");

-- AddForeignKey
ALTER TABLE "ListingWords" ADD CONSTRAINT "ListingWords_id_fkey" FOREIGN KEY ("id") REFERENCES "Listing"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ListingAttribute" ADD CONSTRAINT "ListingAttribute_id_fkey" FOREIGN KEY ("id") REFERENCES "Listing"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- Every search reads an index's whole list of pending entries, which may otherwise grow to 4 MB.
ALTER INDEX "ListingWords_tokens_idx" SET (gin_pending_list_limit = 256);

-- The extension may be installed already, in any schema. Without it, searches find the same listings more slowly.
DO $$
BEGIN
    CREATE EXTENSION IF NOT EXISTS pg_trgm;
    EXECUTE format(
        'CREATE INDEX "SearchWord_trigrams" ON "SearchWord" USING GIN (('' '' || "word" || '' '') %s.gin_trgm_ops) WITH (gin_pending_list_limit = 256)',
        (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'pg_trgm'));
EXCEPTION WHEN insufficient_privilege OR undefined_file OR feature_not_supported THEN
    RAISE WARNING 'pg_trgm cannot be used: %', SQLERRM;
END $$;
