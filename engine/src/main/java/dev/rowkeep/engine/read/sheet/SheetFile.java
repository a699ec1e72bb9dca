package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An open workbook of any kind. */
public interface SheetFile extends AutoCloseable {
  /** Such as "Excel". */
  String kind();

  /** The names of all its sheets, of which there is at least one. */
  List<String> allSheets();

  default boolean has(String sheet) {
    return allSheets().contains(sheet);
  }

  boolean hasCells(String sheet);

  /** Gives the sheet all that the one of this name holds. */
  void fill(Sheet sheet, String name, ReadContext reading);

  @Override
  void close();

  /** The names of the sheets that hold anything; if none does, the first sheet's. */
  default List<String> sheets() {
    List<String> names = allSheets();
    List<String> filled = names.stream().filter(this::hasCells).toList();
    return filled.isEmpty() ? names.subList(0, 1) : filled;
  }

  /** Reads the sheet that a stream stands for. A text file's stream follows it into a workbook. */
  default Sheet read(String stream, ReadContext reading) {
    String name = has(stream) ? stream : loneSheetFor(stream);
    try (Sheet sheet = new Sheet(kind(), name, reading)) {
      fill(sheet, name, reading);
      return sheet;
    }
  }

  private String loneSheetFor(String stream) {
    List<String> sheets = sheets();
    if (stream.equals(StreamInfo.LONE) && sheets.size() == 1) {
      return sheets.get(0);
    }
    throw new RowkeepException(
            ErrorCode.STREAM_GONE,
            "The workbook has no sheet called '%s'. It has: %s."
                .formatted(stream, String.join(", ", sheets)),
            "Give the sheet its name back, or choose another stream.")
        .with(Remedy.to(Remedy.Action.SHOW_STREAMS));
  }

  static RowkeepException damaged(@Nullable Exception cause) {
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The workbook is cut short or damaged.",
        "Download it again, or open it and save it again as .xlsx.",
        cause);
  }

  static RowkeepException encrypted() {
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The workbook is encrypted with a password, so Rowkeep cannot read it.",
        "Save a copy without a password.");
  }

  /** {@code what} is such as "a PDF document". */
  static RowkeepException notRead(String what) {
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        "The file is " + what + ", which Rowkeep does not read.",
        "Save the data as .xlsx or CSV.");
  }
}
