package dev.rowkeep.engine.sync.run;

/** How a stream's sync ended. */
public enum Outcome {
  UNCHANGED,
  PREVIEWED,
  APPLIED,
  HELD,
  FAILED
}
