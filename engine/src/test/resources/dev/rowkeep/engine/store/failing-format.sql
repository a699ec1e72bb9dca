DELETE FROM raw.t__data;
SELECT CAST(name AS INTEGER) FROM rowkeep.connections;
