package dev.rowkeep.engine.sync.plan;

/** How much of its stream a read stands for. */
public enum Coverage {
  /** Every row, so a stored row that it lacks is gone. */
  ALL,
  /** Some rows; it says nothing of the others. */
  SOME,
  /** The key of every row, and no other cell. */
  KEYS
}
