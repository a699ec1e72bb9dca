package dev.rowkeep.engine.read.staging;

import com.sun.management.OperatingSystemMXBean;
import dev.rowkeep.engine.base.sql.Sql;
import java.lang.management.ManagementFactory;

/**
 * Raises DuckDB's memory limit for rows that could not be synced within it. What a thread has in
 * hand cannot spill: a block of each column that it reads or writes, and copies of a batch of rows.
 */
final class Headroom {
  private static final long BYTES_PER_COLUMN = 640 << 10;
  private static final long ROWS_IN_HAND = 8 * 2048;
  private static final long SPARE_BYTES = 96 << 20;

  private Headroom() {}

  static void make(Sql work, int columns, long bytesPerRow) {
    long needed =
        (BYTES_PER_COLUMN * columns + ROWS_IN_HAND * bytesPerRow)
            * Runtime.getRuntime().availableProcessors();
    if (needed <= SPARE_BYTES) {
      return;
    }
    long machine =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    long wanted = Math.min(needed + SPARE_BYTES, machine / 2);
    // DuckDB rounds down the limit that it reports.
    if (wanted - wanted / 10
        > work.number("SELECT parse_formatted_bytes(current_setting('memory_limit'))")) {
      work.run("SET GLOBAL memory_limit = '" + wanted + "B'");
    }
  }
}
