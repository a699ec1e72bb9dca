-- Triggered runs are syncs too.
CREATE OR REPLACE VIEW views._rk_freshness AS
SELECT table_name, max(started_at) AS synced_at
FROM rowkeep.streams
JOIN rowkeep.stream_results ON stream_id = streams.id
JOIN rowkeep.runs ON runs.id = run_id
WHERE outcome IN ('applied', 'unchanged') AND cause IN ('manual', 'schedule', 'continuous', 'trigger')
GROUP BY table_name;

-- Where rows stood before a sync moved them. A sorted sheet moves every row, so each record holds
-- many: "places" has a row's id, a colon and its position, with commas between rows.
CREATE TABLE rowkeep.row_moves (
  table_id BIGINT NOT NULL,
  version BIGINT NOT NULL,
  places TEXT NOT NULL
);
