-- What a user set for a table's history. Tables without a row have the defaults.
CREATE TABLE rowkeep.history_rules (
  table_id BIGINT PRIMARY KEY,
  keep_days INTEGER NOT NULL,
  approve_all BOOLEAN NOT NULL
);

-- The last held and the last previewed plan of each table.
CREATE TABLE rowkeep.plans (
  table_id BIGINT NOT NULL,
  run_id BIGINT NOT NULL,
  held BOOLEAN NOT NULL,
  approved BOOLEAN NOT NULL,
  record TEXT NOT NULL
);

-- The rows of such a plan that people are shown. "cells" is as in row_history, but as they would be.
CREATE TABLE rowkeep.plan_rows (
  table_id BIGINT NOT NULL,
  run_id BIGINT NOT NULL,
  change TEXT NOT NULL,
  _rk_id BIGINT NOT NULL,
  cells TEXT
);

-- All that approving a held plan allows: the ids of rows to lose, and the hashes of rows to write.
CREATE TABLE rowkeep.plan_scopes (
  table_id BIGINT NOT NULL,
  run_id BIGINT NOT NULL,
  _rk_id BIGINT,
  _rk_hash UUID
);

-- Columns that a run took to be sent under another header now.
CREATE TABLE rowkeep.rename_hints (
  table_id BIGINT NOT NULL,
  run_id BIGINT NOT NULL,
  column_number INTEGER NOT NULL,
  header TEXT NOT NULL,
  percent INTEGER NOT NULL
);
