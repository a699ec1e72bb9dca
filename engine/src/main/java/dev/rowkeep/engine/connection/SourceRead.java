package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.Intake;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.spi.ReadResult;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One finished read of an {@link OpenSource}, spooled and not yet parsed. */
public final class SourceRead implements AutoCloseable {
  private static final long SMALL_BYTES = 1 << 20;

  private final Intake intake;
  private final ReadResult result;
  private final Spool.Scratch files;
  private final @Nullable ComputedSource computed;
  private final Supplier<Runnable> turns;
  private final Supplier<SourceRead> keyReads;
  private @Nullable String fingerprint;
  private @Nullable Runnable endTurn;

  /** {@code turns} is {@link CompareLimit#take}, and {@code keyReads} lists the stream's keys. */
  SourceRead(
      Intake intake,
      ReadResult result,
      Spool.Scratch files,
      @Nullable ComputedSource computed,
      Supplier<Runnable> turns,
      Supplier<SourceRead> keyReads) {
    this.intake = intake;
    this.result = result;
    this.files = files;
    this.computed = computed;
    this.turns = turns;
    this.keyReads = keyReads;
  }

  public ReadResult result() {
    return result;
  }

  /** Whether it is a few rows or records, which take next to no memory to compare. */
  public boolean isSmall() {
    return !intake.isFile() && computed == null && files.bytes() < SMALL_BYTES;
  }

  public String fingerprint() {
    if (fingerprint == null) {
      fingerprint = computed == null ? intake.fingerprint() : computed.fingerprint();
    }
    return fingerprint;
  }

  /** For parsing and comparing, so it first waits for a turn, which lasts until this is closed. */
  public Intake intake() {
    takeTurn();
    return intake;
  }

  /** The same, for staging in this work area, which a {@link ComputedSource} needs. */
  public Intake intakeIn(WorkArea work) {
    if (computed != null) {
      intake.computeWith(table -> computed.stage(work, table));
    }
    return intake();
  }

  /** Reads all the keys of the same stream and stages them, within this read's turn. */
  public Staged stageKeys(Sql work, String table) {
    try (SourceRead keys = keyReads.get()) {
      return keys.intake.stage(work, table);
    }
  }

  /** Gives up its turn during a wait, since what it waits for may need one. */
  public void standAside(Runnable wait) {
    endTurn();
    wait.run();
    takeTurn();
  }

  private void takeTurn() {
    if (endTurn == null) {
      endTurn = turns.get();
    }
  }

  private void endTurn() {
    if (endTurn != null) {
      endTurn.run();
      endTurn = null;
    }
  }

  @Override
  public void close() {
    endTurn();
    try (files) {
      intake.close();
    }
  }
}
