-- For a table that is made by a query: the mark of the inputs that its last sync started with.
ALTER TABLE rowkeep.schedules ADD COLUMN inputs_tried TEXT;
