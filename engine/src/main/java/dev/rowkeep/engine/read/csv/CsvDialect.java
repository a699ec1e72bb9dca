package dev.rowkeep.engine.read.csv;

import dev.rowkeep.engine.read.staging.Heading;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.Line;
import dev.rowkeep.engine.read.staging.Utf8File;
import java.util.Map;

/**
 * One way to read a delimited file, with the first rows as they look that way.
 *
 * @param padded whether a space follows each separator
 */
record CsvDialect(char delimiter, boolean padded, Quoting quoting, Heading heading) {
  /** Stands for the separator of a file with one column. */
  static final char NONE = 0x1F;

  static final Map<String, Character> NAMED =
      Map.of("comma", ',', "semicolon", ';', "tab", '\t', "pipe", '|', "space", ' ');

  /** The table's first row: its header, if it has one. */
  Line top() {
    Line header = heading.header();
    return header == null ? heading.body().get(0) : header;
  }

  /** Whether DuckDB and {@link RawRecords} can read it. */
  boolean isPlain() {
    return !padded && quoting.equals(Quoting.USUAL);
  }

  /** Visits the rows from the top one on. */
  void read(Utf8File file, Limits limits, CsvRows.Visitor visitor) {
    new CsvRows(delimiter, padded, quoting, limits).read(file, top().number(), visitor);
  }

  String describe() {
    String separator = delimiter == NONE ? "one column" : "separated by " + delimiter;
    for (Map.Entry<String, Character> named : NAMED.entrySet()) {
      separator = named.getValue() == delimiter ? named.getKey() + "s" : separator;
    }
    return String.join(", ", "CSV", separator + quoting.describe(), heading.describe("line"));
  }
}
