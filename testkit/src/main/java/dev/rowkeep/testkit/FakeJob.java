package dev.rowkeep.testkit;

import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.spi.render.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.UUID;

/** One render, whose note outlives an attempt as it does in the store. */
public final class FakeJob implements Job {
  private final String id = "render_" + UUID.randomUUID().toString().replace("-", "");
  private final Path parent;
  private final Map<String, String> values;
  private String note = "";
  private int attempt;
  private volatile boolean stopped;

  public FakeJob(Path parent, Map<String, String> values) {
    this.parent = parent;
    this.values = values;
  }

  /** Has its progress throw from now on. */
  public void stop() {
    stopped = true;
  }

  /** The same render after a restart: with its id and note, and without its files. */
  public FakeJob again() {
    attempt++;
    stopped = false;
    return this;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String template() {
    return "cards";
  }

  @Override
  public long row() {
    return 7;
  }

  @Override
  public Map<String, String> values() {
    return values;
  }

  @Override
  public String remembered() {
    return note;
  }

  @Override
  public void remember(String newNote) {
    note = newNote;
  }

  @Override
  public Path folder() {
    try {
      return Files.createDirectories(parent.resolve(id + "-" + attempt));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Progress progress() {
    return new Progress() {
      @Override
      public void bytes(long done, long total) {
        checkCancelled();
      }

      @Override
      public void rows(long more) {
        if (stopped) {
          throw Waits.interrupted();
        }
      }
    };
  }
}
