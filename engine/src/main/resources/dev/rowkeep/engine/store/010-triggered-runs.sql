-- Triggered runs are syncs too.
CREATE OR REPLACE VIEW views._rk_freshness AS
SELECT table_name, max(started_at) AS synced_at
FROM rowkeep.streams
JOIN rowkeep.stream_results ON stream_id = streams.id
JOIN rowkeep.runs ON runs.id = run_id
WHERE outcome IN ('applied', 'unchanged') AND cause IN ('manual', 'schedule', 'continuous', 'trigger')
GROUP BY table_name;
