package dev.rowkeep.engine.history;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One step in a table's history.
 *
 * @param version the one that it made
 * @param run null for a user's own edit
 */
record Commit(long version, @Nullable Long run, Instant at) {}
