-- For a table that is made by a query: the mark of the inputs that its last sync started with.
ALTER TABLE rowkeep.schedules ADD COLUMN inputs_tried TEXT;
-- The files that a table in append has been given, a batch for each read. A mark is a hash.
CREATE TABLE rowkeep.appended_files (
  table_id BIGINT NOT NULL,
  id TEXT NOT NULL,
  earlier TEXT NOT NULL,
  marks TEXT NOT NULL,
  PRIMARY KEY (table_id, id)
);
-- Continuous runs are syncs too.
CREATE OR REPLACE VIEW views._rk_freshness AS
SELECT table_name, max(started_at) AS synced_at
FROM rowkeep.streams
JOIN rowkeep.stream_results ON stream_id = streams.id
JOIN rowkeep.runs ON runs.id = run_id
WHERE outcome IN ('applied', 'unchanged') AND cause IN ('manual', 'schedule', 'continuous')
GROUP BY table_name;
