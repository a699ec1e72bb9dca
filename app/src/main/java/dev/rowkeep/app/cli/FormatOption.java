package dev.rowkeep.app.cli;

import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import picocli.CommandLine.Option;

/** The options that say how rows are written. */
final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), csv, raw-csv, json, jsonl, xlsx or parquet.")
  String name = "table";

  @Option(names = "--json", description = "The same as --format json.")
  boolean json;

  ExportFormat choose(Terminal terminal) {
    ExportFormat format =
        json ? ExportFormat.JSON : Slugs.parse(ExportFormat.class, name, "format");
    if (format.isBinary() && terminal.outIsScreen()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "That format cannot be shown on a screen.",
          "Send it to a file by adding '> rows.%s'.".formatted(Slugs.of(format)));
    }
    return format;
  }
}
