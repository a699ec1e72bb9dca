package dev.rowkeep.engine.sync.shortcut;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.csv.RawRecords;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.sync.plan.Layout;
import dev.rowkeep.engine.sync.plan.Positions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Lets a sync of a large delimited file parse only the records that it did not see last time. It is
 * never needed: whatever goes wrong here, the whole file is compared instead.
 */
public final class RecordShortcut implements AutoCloseable {
  private final RawRecords records;
  private final Path cache;
  private final Spool.Scratch scratch;
  private KnownRecords.@Nullable Recorder recorder;
  private @Nullable CompletableFuture<Boolean> scanned;

  public RecordShortcut(RawRecords records, Spool spool, long tableId) {
    this.records = records;
    this.cache = spool.cacheFile(tableId);
    this.scratch = spool.scratch();
  }

  /** Goes through the file once. Empty unless most of it is known from {@code last}. */
  public Optional<Layout> sift(Checkpoint.@Nullable LastRead last) {
    try {
      KnownRecords.Recorder hashes = new KnownRecords.Recorder(scratch.get());
      recorder = hashes;
      Optional<KnownRecords> known =
          last == null ? Optional.empty() : KnownRecords.load(cache, signature(last));
      if (known.isEmpty()) {
        scanned =
            CompletableFuture.supplyAsync(
                () -> scan((offset, length, high, low) -> hashes.add(high, low)),
                task -> new Thread(task, "records").start());
        return Optional.empty();
      }
      Sifter sifter = new Sifter(known.get(), hashes);
      scanned = CompletableFuture.completedFuture(scan(sifter));
      return scanned.join() ? sifter.unseen() : Optional.empty();
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  /** Keeps the records of a read that the table now holds. */
  public void remember(Staged staged, Layout layout, Checkpoint.LastRead read) {
    // Whether a column without a header exists depends on every record, seen or not.
    boolean allNamed = staged.fields().stream().noneMatch(field -> field.name().isBlank());
    try {
      if (allNamed
          && records.standAlone()
          && recorder != null
          && scanned != null
          && scanned.join()) {
        recorder.finish(layout, signature(read), cache);
      }
    } catch (IOException unusable) {
      Folders.delete(cache);
    }
  }

  @Override
  public void close() {
    try (scratch) {
      if (scanned != null) {
        scanned.join();
      }
      if (recorder != null) {
        recorder.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean scan(RawRecords.Visitor visitor) {
    try {
      return records.scan(visitor);
    } catch (IOException unusable) {
      return false;
    }
  }

  private String signature(Checkpoint.LastRead read) {
    return read.token() + " " + records.layout();
  }

  /** Sorts the records into those that are known and those to be staged. */
  private static final class Sifter implements RawRecords.Visitor {
    private final KnownRecords known;
    private final KnownRecords.Recorder hashes;
    private final IntStream.Builder staged = IntStream.builder();
    private final LongStream.Builder ranges = LongStream.builder();
    private final LongStream.Builder vacated = LongStream.builder();
    private long[] positions;
    private int lines;
    private int unseen;
    private long lastOffset;
    private int lastLength;

    Sifter(KnownRecords known, KnownRecords.Recorder hashes) {
      this.known = known;
      this.hashes = hashes;
      this.positions = new long[known.lines() + known.lines() / 16 + 1];
    }

    @Override
    public void visit(long offset, int length, long high, long low) throws IOException {
      hashes.add(high, low);
      if (isHopeless()) {
        return;
      }
      if (lines == positions.length) {
        positions = Arrays.copyOf(positions, lines + lines / 2 + 1);
      }
      positions[lines++] = known.claim(high, low);
      lastOffset = offset;
      lastLength = length;
      // The reader checks the first record against its sample.
      if (lines == 1 || positions[lines - 1] == Positions.NONE) {
        stageLast();
      }
    }

    Optional<Layout> unseen() {
      if (isHopeless() || lines == 0) {
        return Optional.empty();
      }
      // The reader looks at the last record to warn of a totals row.
      if (positions[lines - 1] != Positions.NONE) {
        stageLast();
      }
      known.unclaimed().forEach(vacated);
      long[] inPlay = vacated.build().filter(position -> position != Positions.NONE).toArray();
      return Optional.of(
          Layout.partial(
              Arrays.copyOf(positions, lines),
              staged.build().toArray(),
              ranges.build().toArray(),
              inPlay));
    }

    private boolean isHopeless() {
      return unseen > known.lines() / 3;
    }

    private void stageLast() {
      if (positions[lines - 1] != Positions.NONE) {
        vacated.add(positions[lines - 1]);
        positions[lines - 1] = Positions.NONE;
      }
      staged.add(lines - 1);
      ranges.add(lastOffset).add(lastLength);
      unseen++;
    }
  }
}
