-- Records gained components, which an earlier Rowkeep must not meet. Older records read as they are.
UPDATE rowkeep.format SET version = 8;
