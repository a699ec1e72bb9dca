package dev.rowkeep.engine.read.csv;

import dev.rowkeep.engine.read.staging.Line;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.OpenEnd;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.Field;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Tells from a delimited file's last bytes whether it ends inside a line, and at which cell. */
final class FileTail {
  private static final int BYTES = 4096;

  private FileTail() {}

  static Optional<OpenEnd> openEnd(
      Path file, CsvDialect dialect, Supplier<List<String>> lastRow, Loaded loaded) {
    String line = lastLine(file);
    String separator = String.valueOf(dialect.delimiter());
    if (loaded.rows() == 0 || (line.isBlank() && !line.contains(separator))) {
      return Optional.empty();
    }
    // The table cannot tell an empty cell from one that the row did not reach.
    String[] parts = line.split("\\Q" + separator + "\\E", -1);
    int empty = 0;
    while (empty < parts.length && parts[parts.length - 1 - empty].matches("(\"\")? *")) {
      empty++;
    }
    List<String> cells = new ArrayList<>();
    if (empty < parts.length) {
      Line last = new Line(0, lastRow.get(), false);
      cells.addAll(last.cells().subList(0, last.span()));
    }
    cells.addAll(Collections.nCopies(empty, ""));
    List<String> headers = loaded.fields().stream().map(Field::name).toList();
    List<Line> body = dialect.heading().body();
    boolean isShort =
        cells.size() < dialect.top().span()
            && body.stream()
                .limit(body.size() - 1)
                .allMatch(row -> row.cells().size() > cells.size());
    return Optional.of(
        new OpenEnd(
            headers, cells.subList(0, Math.min(cells.size(), headers.size())), isShort, null));
  }

  static boolean endsWithLineBreak(Path file) {
    return lastLine(file).isEmpty();
  }

  private static String lastLine(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(Math.max(0, Files.size(file) - BYTES));
      String tail = new String(in.readNBytes(BYTES), StandardCharsets.UTF_8);
      return tail.substring(Math.max(tail.lastIndexOf('\n'), tail.lastIndexOf('\r')) + 1);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }
}
