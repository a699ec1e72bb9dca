-- When each connection is next due. "timer" holds the JSON of the record Timer, and the other
-- columns repeat what the search for due connections needs.
CREATE TABLE rowkeep.schedules (
  connection_id BIGINT PRIMARY KEY,
  due_at TIMESTAMPTZ,
  shortest_seconds BIGINT NOT NULL,
  is_cron BOOLEAN NOT NULL,
  timer TEXT NOT NULL
);

-- Runs that are queued or under way. A row goes in the transaction that ends its run.
CREATE TABLE rowkeep.jobs (
  run_id BIGINT PRIMARY KEY,
  connection_id BIGINT NOT NULL,
  request TEXT NOT NULL,
  not_before TIMESTAMPTZ NOT NULL,
  worker TEXT,
  attempts INTEGER NOT NULL,
  cancelled BOOLEAN NOT NULL,
  bytes_done BIGINT NOT NULL,
  bytes_total BIGINT NOT NULL,
  rows_read BIGINT NOT NULL
);

-- The leases of the processes that share a PostgreSQL store, by the database's own clock.
CREATE TABLE rowkeep.workers (
  id TEXT PRIMARY KEY,
  alive_until TIMESTAMPTZ NOT NULL,
  serves BOOLEAN NOT NULL
);

-- The uploads of a PostgreSQL store. The embedded store has them in the home folder.
CREATE TABLE rowkeep.file_parts (
  name TEXT NOT NULL,
  part BIGINT NOT NULL,
  is_last BOOLEAN NOT NULL,
  saved_at TIMESTAMPTZ NOT NULL,
  bytes BYTEA NOT NULL,
  PRIMARY KEY (name, part)
);

CREATE TABLE rowkeep.triggers (
  connection_id BIGINT PRIMARY KEY,
  token_hash TEXT NOT NULL,
  next_at TIMESTAMPTZ NOT NULL
);

-- What a configuration file last said of a connection's source.
CREATE TABLE rowkeep.applied_sources (
  connection_id BIGINT PRIMARY KEY,
  digest TEXT NOT NULL
);

CREATE TABLE rowkeep.alert_channels (
  id BIGINT PRIMARY KEY,
  record TEXT NOT NULL
);

-- What is wrong at present, so that it is told once.
CREATE TABLE rowkeep.alert_states (
  connection_id BIGINT NOT NULL,
  subject TEXT NOT NULL,
  state TEXT NOT NULL
);

-- "worker" is the process that is trying to deliver it just now.
CREATE TABLE rowkeep.alert_deliveries (
  id BIGINT PRIMARY KEY,
  channel_id BIGINT NOT NULL,
  due_at TIMESTAMPTZ NOT NULL,
  attempts INTEGER NOT NULL,
  alert TEXT NOT NULL,
  worker TEXT
);
