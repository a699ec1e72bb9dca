package dev.rowkeep.spi;

/** Where a read reports how far it is. Each call throws if the run has been cancelled. */
public interface Progress {
  Progress NONE =
      new Progress() {
        @Override
        public void bytes(long done, long total) {}

        @Override
        public void rows(long more) {}
      };

  /** Bytes downloaded so far; {@code total} is -1 when the origin does not say. */
  void bytes(long done, long total);

  /** Counts rows read since the last call. Call it every few thousand rows. */
  void rows(long more);

  /** Throws if the run has been cancelled. Call it while waiting or working without new rows. */
  default void checkCancelled() {
    rows(0);
  }
}
