package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.csv.CsvFile;
import dev.rowkeep.engine.read.sheet.SheetFile;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Setting.Kind;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import java.util.Set;

/** What can be said about a file before it is read. */
public final class Formats {
  /** The settings that every source of files takes. */
  public static final List<Setting> SETTINGS =
      List.of(
          new Setting(
              ReadContext.FORMAT,
              Kind.TEXT,
              "How to read a text file. Default: told by its content.",
              List.of("csv", "json", "jsonl", "xml")),
          Setting.of(
              ReadContext.ENCODING,
              Kind.TEXT,
              "The text's encoding if not UTF-8, like windows-1252."),
          Setting.of(
              ReadContext.DELIMITER,
              Kind.TEXT,
              "What separates cells: comma, semicolon, tab, pipe or any one character."),
          Setting.of(
              ReadContext.QUOTE,
              Kind.TEXT,
              "What encloses a cell: one character, or none. Default: worked out."),
          Setting.of(
              ReadContext.ESCAPE,
              Kind.TEXT,
              "What stands before a quote that is part of a cell, such as a backslash."),
          Setting.of(
              ReadContext.HEADER_ROW,
              Kind.TEXT,
              "The line or sheet row that holds the column names, counting from 1."),
          Setting.of(ReadContext.NO_HEADER, Kind.FLAG, "The first row is data, not column names."),
          Setting.of(
              ReadContext.KEEP_TOTALS,
              Kind.FLAG,
              "Keep totals lines as rows, even if they are the sums of the rows above."),
          Setting.of(
              ReadContext.RECORDS,
              Kind.TEXT,
              "Where the records are in JSON or XML, like data.items."),
          FileChoice.SETTING,
          Setting.of(
              ReadContext.SHEET,
              Kind.TEXT,
              "The sheet to read from each workbook in a folder, pattern or archive."));

  private Formats() {}

  /** Refuses values of {@link #SETTINGS} that mean nothing. */
  public static void check(SourceConfig config) {
    config.get(ReadContext.ENCODING).ifPresent(OriginFile::named);
    ReadContext.headerRowIn(config);
    CsvFile.check(config);
  }

  /** A workbook's sheets, or the one stream of any other file. An archive is unpacked to tell. */
  public static List<StreamInfo> streamsIn(
      SpooledFile file, ReadContext reading, UnpackedArchives archives) {
    OriginFile origin = new OriginFile(file, reading.config());
    if (origin.isArchive()) {
      List<ListedFile> entries =
          Archives.dataAmong(archives.unpackAndKeep(file, reading), toldByTheRead -> {});
      return entries.size() == 1
          ? streamsIn(entries.get(0).fetch().get(), reading, archives)
          : List.of(StreamInfo.sheet(StreamInfo.LONE).with(StreamInfo.Trait.SOLE));
    }
    List<StreamInfo> streams =
        switch (origin.format()) {
          case CSV -> List.of(StreamInfo.sheet(StreamInfo.LONE));
          case WORKBOOK -> {
            try (SheetFile workbook = origin.openWorkbook(reading.limits())) {
              yield workbook.sheets().stream().map(StreamInfo::sheet).toList();
            }
          }
          case JSON, JSONL, XML, PARQUET ->
              List.of(
                  new StreamInfo(
                      StreamInfo.LONE,
                      List.of(),
                      List.of(),
                      StreamInfo.WHOLE_READ_MODES,
                      null,
                      null,
                      Set.of(StreamInfo.Trait.ORDERED)));
        };
    return streams.size() == 1 ? List.of(streams.get(0).with(StreamInfo.Trait.SOLE)) : streams;
  }
}
