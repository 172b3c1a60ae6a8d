-- CreateTable
CREATE TABLE "ListingWords" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "taxonomyId" INTEGER NOT NULL,
    "published" BOOLEAN NOT NULL,
    "categoryId" INTEGER,
    "tokens" TEXT NOT NULL,
    CONSTRAINT "ListingWords_id_fkey" FOREIGN KEY ("id") REFERENCES "Listing" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SearchWord" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "word" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "ListingAttribute" (
    "id" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "taxonomyId" INTEGER NOT NULL,
    "categoryId" INTEGER,
    "value" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "number" REAL,

    PRIMARY KEY ("id", "name"),
    CONSTRAINT "ListingAttribute_id_fkey" FOREIGN KEY ("id") REFERENCES "Listing" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "ListingWords_places" ON "ListingWords"("taxonomyId", "published", "id", "categoryId");

-- CreateIndex
CREATE UNIQUE INDEX "SearchWord_word_key" ON "SearchWord"("word");

-- CreateIndex
CREATE INDEX "ListingAttribute_values" ON "ListingAttribute"("taxonomyId", "name", "key", "id", "categoryId");

-- CreateIndex
CREATE INDEX "ListingAttribute_numbers" ON "ListingAttribute"("taxonomyId", "name", "number", "id", "categoryId");

-- The tokens are ready-made, so the tokeniser only splits at spaces, and the index needs no positions.
CREATE VIRTUAL TABLE "_ListingWordsIndex" USING fts5("tokens", content = 'ListingWords', content_rowid = 'id', tokenize = 'ascii', detail = none, columnsize = 0);

CREATE TRIGGER "ListingWords_inserted" AFTER INSERT ON "ListingWords" BEGIN
    INSERT INTO "_ListingWordsIndex" (rowid, "tokens") VALUES (new."id", new."tokens");
END;

CREATE TRIGGER "ListingWords_deleted" AFTER DELETE ON "ListingWords" BEGIN
    INSERT INTO "_ListingWordsIndex" ("_ListingWordsIndex", rowid, "tokens") VALUES ('delete', old."id", old."tokens");
END;

CREATE TRIGGER "ListingWords_updated" AFTER UPDATE OF "tokens" ON "ListingWords" WHEN old."tokens" <> new."tokens" BEGIN
    INSERT INTO "_ListingWordsIndex" ("_ListingWordsIndex", rowid, "tokens") VALUES ('delete', old."id", old."tokens");
    INSERT INTO "_ListingWordsIndex" (rowid, "tokens") VALUES (new."id", new."tokens");
END;

-- The spaces around a word let a pattern name its start or its end.
CREATE VIRTUAL TABLE "_SearchWordIndex" USING fts5("spaced", tokenize = 'trigram case_sensitive 1', detail = none, columnsize = 0);

CREATE TRIGGER "SearchWord_inserted" AFTER INSERT ON "SearchWord" BEGIN
    INSERT INTO "_SearchWordIndex" (rowid, "spaced") VALUES (new."id", ' ' || new."word" || ' ');
END;

CREATE TRIGGER "SearchWord_deleted" AFTER DELETE ON "SearchWord" BEGIN
    DELETE FROM "_SearchWordIndex" WHERE rowid = old."id";
END;
