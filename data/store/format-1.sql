-- What was read. These tables are the truth.

CREATE TABLE settings (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE conversations (
  conversation INTEGER PRIMARY KEY,
  tenant TEXT NOT NULL,
  owner TEXT NOT NULL,
  name TEXT NOT NULL,
  last_turn INTEGER,
  context TEXT, -- what the last turn left for the next
  UNIQUE (tenant, name, owner)
);

CREATE TABLE turns (
  turn INTEGER PRIMARY KEY AUTOINCREMENT, -- in order of arrival
  conversation INTEGER REFERENCES conversations, -- null once the turn is forgotten
  name TEXT, -- as in evidence
  words INTEGER, -- hash of whose it is, its text, and its own id and time; null if only records came
  key INTEGER, -- hash that tells apart turns with the same words
  recipe INTEGER, -- hash of the version, models and settings; null after a fallback
  ended_input INTEGER NOT NULL DEFAULT 0, -- the next turn came in another input
  censored INTEGER NOT NULL DEFAULT 0 -- some of it is forgotten
);
CREATE UNIQUE INDEX turns_by_words ON turns (words, key) WHERE words IS NOT NULL;
CREATE INDEX turns_by_name ON turns (conversation, name);

CREATE TABLE mentions (
  mention INTEGER PRIMARY KEY AUTOINCREMENT,
  turn INTEGER NOT NULL REFERENCES turns,
  position INTEGER NOT NULL, -- within the turn
  place INTEGER NOT NULL, -- hash of the evidence
  vector INTEGER REFERENCES vectors,
  json TEXT NOT NULL -- a record with one piece of evidence
);
CREATE INDEX mentions_by_turn ON mentions (turn);

CREATE TABLE vectors (
  vector INTEGER PRIMARY KEY, -- hash of the model and the numbers
  model TEXT NOT NULL,
  floats BLOB NOT NULL -- 32 bits each, little-endian
);

CREATE TABLE tombstones (
  place INTEGER NOT NULL, -- a mention's place, a turn's words, or a hash of the turn's name and time
  id INTEGER NOT NULL, -- hash of the mention's id
  start INTEGER NOT NULL,
  stop INTEGER NOT NULL,
  loses INTEGER NOT NULL, -- 0: the text around its evidence; 1: the evidence's text too; 2: everything
  PRIMARY KEY (place, id, start, stop)
) WITHOUT ROWID;

CREATE TABLE former_ids (
  id TEXT NOT NULL,
  record INTEGER NOT NULL REFERENCES records,
  PRIMARY KEY (id, record)
) WITHOUT ROWID;
CREATE INDEX former_ids_by_record ON former_ids (record);

-- What is derived from the mentions.

CREATE TABLE records (
  record INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL,
  tenant TEXT NOT NULL,
  owner TEXT NOT NULL,
  kind TEXT NOT NULL,
  type TEXT NOT NULL,
  since INTEGER, -- Unix time
  until INTEGER, -- 0 if it was superseded at an unknown time
  expires INTEGER,
  arrival INTEGER NOT NULL, -- of its first mention
  key INTEGER NOT NULL REFERENCES blocks,
  vector INTEGER REFERENCES vectors,
  digest INTEGER NOT NULL, -- hash of the row
  text TEXT NOT NULL, -- the name, the content, or the relation in words
  other_words TEXT NOT NULL, -- aliases, tags and the like, which are searched too
  mentions TEXT NOT NULL, -- JSON array of mentions.mention
  json TEXT NOT NULL
);
CREATE INDEX records_by_id ON records (id);
CREATE INDEX records_by_key ON records (key);
CREATE INDEX records_by_owner ON records (tenant, owner);

CREATE VIRTUAL TABLE entity_words USING fts5 (
  words, content = '', columnsize = 0, detail = none, tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE memory_words USING fts5 (
  words, content = '', columnsize = 0, detail = none, tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE TABLE owners (
  tenant TEXT NOT NULL,
  owner TEXT NOT NULL,
  records INTEGER NOT NULL,
  PRIMARY KEY (tenant, owner)
) WITHOUT ROWID;

CREATE TABLE mention_ids (
  id TEXT NOT NULL,
  conversation TEXT NOT NULL, -- empty unless the id leads to several records
  record INTEGER NOT NULL REFERENCES records,
  PRIMARY KEY (id, conversation, record)
) WITHOUT ROWID;
CREATE INDEX mention_ids_by_record ON mention_ids (record);

CREATE TABLE entity_uses (
  entity INTEGER NOT NULL, -- hash of the id that a memory or relation names
  mention INTEGER NOT NULL REFERENCES mentions,
  PRIMARY KEY (entity, mention)
) WITHOUT ROWID;

-- Mentions in different blocks cannot affect each other, so a run resolves only the blocks that it touches.
CREATE TABLE blocks (
  key INTEGER PRIMARY KEY,
  block INTEGER NOT NULL
);
CREATE INDEX blocks_by_block ON blocks (block);

CREATE TABLE placements (
  mention INTEGER PRIMARY KEY REFERENCES mentions,
  key INTEGER NOT NULL REFERENCES blocks,
  arrival INTEGER NOT NULL
);
CREATE INDEX placements_by_key ON placements (key, arrival);

-- Work that is left: entities are phase 0, and all else is phase 1.
CREATE TABLE unplaced (
  phase INTEGER NOT NULL,
  mention INTEGER NOT NULL REFERENCES mentions,
  PRIMARY KEY (phase, mention)
) WITHOUT ROWID;

CREATE TABLE stale_keys (
  phase INTEGER NOT NULL,
  key INTEGER NOT NULL REFERENCES blocks,
  PRIMARY KEY (phase, key)
) WITHOUT ROWID;

-- For people.

CREATE VIEW entities AS
SELECT id, tenant, owner, type, text AS name, json_extract(json, '$.aliases') AS aliases,
  json_extract(json, '$.mentions') AS mentions, json_extract(json, '$.confidence') AS confidence, json
FROM records WHERE kind = 'entity';

CREATE VIEW memories AS
SELECT id, tenant, owner, type, text AS content, json_extract(json, '$.subject') AS subject,
  json_extract(json, '$.importance') AS importance, json_extract(json, '$.valid_from') AS valid_from,
  json_extract(json, '$.valid_until') AS valid_until, json_extract(json, '$.expires_at') AS expires_at,
  json_extract(json, '$.confidence') AS confidence, json
FROM records WHERE kind = 'memory';

CREATE VIEW relations AS
SELECT id, tenant, owner, type, json_extract(json, '$.subject') AS subject,
  json_extract(json, '$.object') AS object, json_extract(json, '$.subject_id') AS subject_id,
  json_extract(json, '$.object_id') AS object_id, json_extract(json, '$.valid_from') AS valid_from,
  json_extract(json, '$.valid_until') AS valid_until, json_extract(json, '$.confidence') AS confidence, json
FROM records WHERE kind = 'relation';

CREATE VIEW evidence AS
SELECT records.id, tenant, owner, json_extract(value, '$.conversation') AS conversation,
  json_extract(value, '$.turn') AS turn, json_extract(value, '$.speaker') AS speaker,
  json_extract(value, '$.timestamp') AS timestamp, json_extract(value, '$.text') AS text
FROM records, json_each(records.json, '$.evidence');
