package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/** One line on a terminal that shows a run going on. It draws nothing into a file or a pipe. */
final class ProgressBar implements Progress, AutoCloseable {
  private static final int WIDTH = 24;
  private static final int PULSE = 5;
  private static final long FRAME_MILLIS = 100;
  private static final String CLEAR_LINE = "\r\033[K";

  private final Terminal terminal;
  private final String label;
  private final Thread painter = new Thread(this::paint, "progress");
  private final Thread owner = Thread.currentThread();
  private final AtomicLong rows = new AtomicLong();
  private volatile long done;
  private volatile long total = -1;

  ProgressBar(Terminal terminal, String label) {
    this.terminal = terminal;
    this.label = label;
    if (terminal.errIsScreen()) {
      painter.setDaemon(true);
      painter.start();
    }
  }

  @Override
  public void bytes(long bytesDone, long bytesTotal) {
    done = bytesDone;
    total = bytesTotal;
  }

  @Override
  public void rows(long more) {
    rows.addAndGet(more);
    // A server interrupts a forwarded command when its command line has gone.
    if (owner.isInterrupted()) {
      throw Waits.interrupted();
    }
  }

  @Override
  public void close() {
    painter.interrupt();
    try {
      painter.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void paint() {
    try {
      for (int frame = 0; ; frame++) {
        Thread.sleep(FRAME_MILLIS);
        Terminal.write(terminal.err(), CLEAR_LINE + line(frame));
      }
    } catch (InterruptedException closed) {
      Terminal.write(terminal.err(), CLEAR_LINE);
    }
  }

  /** The bar fills while a download of known size runs, and pulses otherwise. */
  String line(int frame) {
    boolean measurable = done < total;
    int start =
        measurable
            ? 0
            : Math.abs((frame + WIDTH - PULSE) % (2 * (WIDTH - PULSE)) - (WIDTH - PULSE));
    int length = measurable ? (int) (WIDTH * done / total) : PULSE;
    String bar = "░".repeat(start) + "█".repeat(length) + "░".repeat(WIDTH - start - length);
    String amount = done == 0 ? "" : String.format(Locale.ROOT, "  %.1f MB", done / 1e6);
    return label
        + " "
        + bar
        + amount
        + (rows.get() == 0 ? "" : "  " + Words.count(rows.get(), "row"));
  }
}
