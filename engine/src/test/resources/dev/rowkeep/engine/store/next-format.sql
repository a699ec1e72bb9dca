CREATE TABLE rowkeep.later (id BIGINT);
ALTER TABLE rowkeep.runs ADD COLUMN later TEXT;
UPDATE rowkeep.connections SET name = 'renamed';
DROP TABLE rowkeep.usage;
