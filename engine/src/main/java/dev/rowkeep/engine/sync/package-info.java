/**
 * Takes a stream through read, plan, guard and commit. {@code Syncs} is the way in. {@code plan}
 * compares, {@code shortcut} skips records seen before, {@code run} records results, {@code usage}
 * counts them, and {@code iceberg} lands rows through Spark.
 */
package dev.rowkeep.engine.sync;
