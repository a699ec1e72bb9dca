-- "after_sync" is set while a sync's rows wait to be rendered without anyone asking.
CREATE TABLE rowkeep.templates (
  id BIGINT PRIMARY KEY,
  name TEXT NOT NULL,
  table_id BIGINT NOT NULL,
  last_render BIGINT NOT NULL DEFAULT 0,
  after_sync BOOLEAN NOT NULL DEFAULT FALSE,
  record TEXT NOT NULL
);

CREATE TABLE rowkeep.rows_left_out (
  template_id BIGINT NOT NULL,
  row_id BIGINT NOT NULL
);

-- A row as it was last checked. The state holds only while the row and the edition are the same.
-- "render_id" is its latest render, and "made_id" the latest that gave an output.
CREATE TABLE rowkeep.row_states (
  template_id BIGINT NOT NULL,
  row_id BIGINT NOT NULL,
  row_hash UUID,
  changed_at TIMESTAMPTZ,
  changed_run BIGINT,
  edition BIGINT NOT NULL,
  state TEXT NOT NULL,
  reason TEXT NOT NULL,
  batch_id BIGINT,
  render_id BIGINT,
  made_id BIGINT
);

-- Both the queue and the history. Ids count within a template. "inputs" hashes the design and the
-- variables; a second attempt at the same inputs keeps the "first_id" and "note" of the first.
-- "owners" grows when a render is taken from an owner in flight, and is part of its output's name.
CREATE TABLE rowkeep.renders (
  template_id BIGINT NOT NULL,
  id BIGINT NOT NULL,
  row_id BIGINT NOT NULL,
  batch_id BIGINT NOT NULL,
  first_id BIGINT NOT NULL,
  inputs UUID NOT NULL,
  variables TEXT NOT NULL,
  note TEXT NOT NULL,
  state TEXT NOT NULL,
  reason TEXT NOT NULL DEFAULT '',
  extension TEXT NOT NULL DEFAULT '',
  owners INTEGER NOT NULL DEFAULT 1,
  started_at TIMESTAMPTZ,
  ended_at TIMESTAMPTZ
);

-- A template has at most one batch that has not ended. All its renders are of one design.
CREATE TABLE rowkeep.batches (
  id BIGINT PRIMARY KEY,
  template_id BIGINT NOT NULL,
  design TEXT NOT NULL,
  state TEXT NOT NULL,
  problem TEXT,
  total BIGINT NOT NULL DEFAULT 0,
  rendered BIGINT NOT NULL DEFAULT 0,
  reused BIGINT NOT NULL DEFAULT 0,
  failed BIGINT NOT NULL DEFAULT 0,
  blocked BIGINT NOT NULL DEFAULT 0,
  started_at TIMESTAMPTZ NOT NULL,
  ended_at TIMESTAMPTZ,
  table_version BIGINT NOT NULL DEFAULT 0,
  owner TEXT
);

-- Outputs are deleted only after the transaction that gave them up has committed.
CREATE TABLE rowkeep.discarded_outputs (name TEXT NOT NULL);
