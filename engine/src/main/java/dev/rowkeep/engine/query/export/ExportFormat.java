package dev.rowkeep.engine.query.export;

import dev.rowkeep.engine.read.XlsxExport;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.RowkeepException;
import java.io.OutputStream;
import java.util.List;

/** The forms that rows can be written in. */
public enum ExportFormat {
  TABLE,
  /** For spreadsheets: text that starts like a formula gets a leading apostrophe. */
  CSV,
  /** For programs: every cell exactly as it is. */
  RAW_CSV,
  JSON,
  JSONL,
  XLSX,
  PARQUET;

  public boolean isBinary() {
    return this == XLSX || this == PARQUET;
  }

  /** Takes cells as plain text. Closing it flushes {@code out} and leaves it open. */
  public RowWriter open(OutputStream out, List<Field> fields) {
    return switch (this) {
      case TABLE -> new TerminalTable(out, fields);
      case CSV -> new CsvExport(out, fields, CsvExport::keptAsText);
      case RAW_CSV -> new CsvExport(out, fields, text -> text);
      case JSON -> JsonExport.array(out, fields);
      case JSONL -> JsonExport.lines(out, fields);
      case XLSX -> new XlsxExport(out, fields);
      case PARQUET ->
          throw new RowkeepException(
                  ErrorCode.INVALID_ARGUMENT,
                  "Parquet is written only for a table's rows, and for SQL over HTTP.",
                  "Choose another format.")
              .with(Remedy.repeatWith("format", "csv"));
    };
  }
}
