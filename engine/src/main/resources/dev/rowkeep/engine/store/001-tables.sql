-- No foreign keys: DuckDB cannot update the rows that they point at.
CREATE SCHEMA IF NOT EXISTS raw;
CREATE SCHEMA IF NOT EXISTS views;
CREATE SCHEMA IF NOT EXISTS history;
CREATE SCHEMA IF NOT EXISTS rowkeep;

CREATE TABLE rowkeep.format (version INTEGER NOT NULL);
INSERT INTO rowkeep.format VALUES (0);

CREATE SEQUENCE rowkeep.ids;
CREATE SEQUENCE rowkeep.run_ids;

-- What users set. Columns named "record" hold the JSON of the Java record of the table's name.
CREATE TABLE rowkeep.connections (
  id BIGINT PRIMARY KEY,
  name TEXT NOT NULL,
  record TEXT NOT NULL
);

CREATE TABLE rowkeep.streams (
  id BIGINT PRIMARY KEY,
  connection_id BIGINT NOT NULL,
  table_name TEXT NOT NULL,
  record TEXT NOT NULL
);

-- What syncs write. It is kept apart from the above, so that an edit never conflicts with a sync.
CREATE TABLE rowkeep.tables (
  id BIGINT PRIMARY KEY,
  record TEXT NOT NULL
);

CREATE TABLE rowkeep.runs (
  id BIGINT PRIMARY KEY,
  connection_id BIGINT NOT NULL,
  cause TEXT NOT NULL,
  started_at TIMESTAMPTZ NOT NULL,
  ended_at TIMESTAMPTZ
);

CREATE TABLE rowkeep.stream_results (
  run_id BIGINT NOT NULL,
  stream_id BIGINT NOT NULL,
  outcome TEXT NOT NULL,
  record TEXT NOT NULL,
  PRIMARY KEY (run_id, stream_id)
);

-- What a source printed during a run, with its secrets hidden.
CREATE TABLE rowkeep.run_logs (
  run_id BIGINT NOT NULL,
  connection_id BIGINT NOT NULL,
  log TEXT NOT NULL
);

-- When each table was last found to match its origin, for readers who may not see this schema.
CREATE VIEW views._rk_freshness AS
SELECT table_name, max(started_at) AS synced_at
FROM rowkeep.streams
JOIN rowkeep.stream_results ON stream_id = streams.id
JOIN rowkeep.runs ON runs.id = run_id
WHERE outcome IN ('applied', 'unchanged') AND cause IN ('manual', 'schedule')
GROUP BY table_name;

-- The table's record as it was before the commit that made this version. It is NULL for the newest
-- commit whose before-images have expired; older ones are deleted.
CREATE TABLE rowkeep.table_history (
  table_id BIGINT NOT NULL,
  version BIGINT NOT NULL,
  run_id BIGINT,
  committed_at TIMESTAMPTZ NOT NULL,
  record_before TEXT
);

-- Each row as it was before the commit that made this version. New rows have no entry: their ids
-- start at the earlier record's nextRowId. "cells" maps column numbers to the origin's text. It is
-- NULL for a row that only moved or was renumbered, that an undo brought back ('new'), or that was
-- purged.
CREATE TABLE rowkeep.row_history (
  table_id BIGINT NOT NULL,
  version BIGINT NOT NULL,
  change TEXT NOT NULL,
  _rk_id BIGINT NOT NULL,
  _rk_position BIGINT NOT NULL,
  _rk_orphaned BOOLEAN NOT NULL,
  _rk_occurrence BIGINT,
  _rk_added_at TIMESTAMPTZ,
  _rk_added_run BIGINT,
  _rk_changed_at TIMESTAMPTZ,
  _rk_changed_run BIGINT,
  cells TEXT
);
