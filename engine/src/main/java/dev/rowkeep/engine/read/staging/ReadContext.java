package dev.rowkeep.engine.read.staging;

import dev.rowkeep.engine.base.text.SystemFault;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;

/**
 * What every format's reader needs for one read.
 *
 * @param settled the choices that reads of this source have settled, to be read and changed
 * @param quotesRows whether a message may show what a row holds
 */
public record ReadContext(
    SourceConfig config,
    Limits limits,
    Supplier<Path> newSpoolFile,
    Progress progress,
    Set<Notice> notices,
    Map<String, String> settled,
    boolean quotesRows) {
  public static final String FORMAT = "format";
  public static final String ENCODING = "encoding";
  public static final String DELIMITER = "delimiter";
  public static final String QUOTE = "quote";
  public static final String ESCAPE = "escape";
  public static final String KEEP_TOTALS = "keep-totals";
  public static final String HEADER_ROW = "header-row";
  public static final String NO_HEADER = "no-header";
  public static final String RECORDS = "records";
  public static final String SHEET = "sheet";

  public ReadContext(
      SourceConfig config, Limits limits, Supplier<Path> newSpoolFile, Progress progress) {
    this(
        config, limits, newSpoolFile, progress, new CopyOnWriteArraySet<>(), new HashMap<>(), true);
  }

  public ReadContext withSettled(Map<String, String> choices) {
    return new ReadContext(config, limits, newSpoolFile, progress, notices, choices, quotesRows);
  }

  /** For one of several files, whose notices are its own. */
  public ReadContext forOneFile(Map<String, String> choices) {
    return new ReadContext(
        config, limits, newSpoolFile, progress, new CopyOnWriteArraySet<>(), choices, quotesRows);
  }

  public ReadContext withoutQuotes() {
    return new ReadContext(config, limits, newSpoolFile, progress, notices, settled, false);
  }

  /** Says, from any thread, why this read may have to wait for a person. */
  public void notice(Notice notice) {
    notices.add(notice);
  }

  /** The line or sheet row that the user named as the header; 0 when it is to be found. */
  public int headerRow() {
    return headerRowIn(config);
  }

  public static int headerRowIn(SourceConfig config) {
    Optional<String> row = config.get(HEADER_ROW).map(String::strip);
    if (row.isPresent() && !row.get().matches("[1-9]\\d{0,5}")) {
      throw new RowkeepException(
              ErrorCode.INVALID_ARGUMENT,
              "The header row is '" + row.get() + "'.",
              "Give the number of the line that holds the column names, counting from 1.")
          .with(Remedy.set("header-row"));
    }
    return row.isPresent() ? Integer.parseInt(row.get()) : 0;
  }

  public static RowkeepException diskFailure(IOException cause) {
    return new RowkeepException(
        ErrorCode.STORE,
        "A file could not be read or written: " + cause.getMessage(),
        SystemFault.fixFor(cause),
        cause);
  }
}
