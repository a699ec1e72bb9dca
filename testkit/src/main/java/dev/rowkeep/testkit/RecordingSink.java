package dev.rowkeep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.Warning;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps in memory the rows or the file that a connector hands over. */
public final class RecordingSink implements Sink {
  private final List<Supplier<List<List<@Nullable String>>>> parts = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final List<SpooledFile> files = new ArrayList<>();
  private List<Field> fields = List.of();

  @Override
  public void file(SpooledFile file) {
    files.add(file);
  }

  @Override
  public void columns(List<Field> declared) {
    assertThat(fields).as("columns declared earlier").isEmpty();
    fields = List.copyOf(declared);
  }

  @Override
  public RowWriter rows() {
    List<List<@Nullable String>> rows = new ArrayList<>();
    open(() -> rows);
    return new RowWriter() {
      @Override
      public void write(@Nullable String[] cells) {
        rows.add(Arrays.asList(cells.clone()));
      }

      @Override
      public void close() {}
    };
  }

  @Override
  public OutputStream csv() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    open(() -> parse(bytes.toString(StandardCharsets.UTF_8)));
    return bytes;
  }

  @Override
  public long json(byte[] document, @Nullable String recordsPath) {
    throw new AssertionError("Finding records is the engine's work: test JSON sources through it.");
  }

  @Override
  public void warn(Warning warning) {
    warnings.add(warning);
  }

  public List<Field> fields() {
    return fields;
  }

  public List<Warning> warnings() {
    return warnings;
  }

  public List<SpooledFile> files() {
    return files;
  }

  public int partCount() {
    return parts.size();
  }

  /** The rows of all parts, in order. */
  public List<List<@Nullable String>> received() {
    return parts.stream().flatMap(part -> part.get().stream()).toList();
  }

  /** One column's cells, in order. */
  public List<@Nullable String> cells(String column) {
    int place = fields.stream().map(Field::name).toList().indexOf(column);
    List<@Nullable String> cells = new ArrayList<>();
    received().forEach(row -> cells.add(row.get(place)));
    return cells;
  }

  private synchronized void open(Supplier<List<List<@Nullable String>>> part) {
    assertThat(fields).as("columns declared before rows").isNotEmpty();
    parts.add(part);
  }

  private static List<List<@Nullable String>> parse(String csv) {
    Matcher cell =
        Pattern.compile("\\G(?:\"((?:[^\"]++|\"\")*+)\"|([^\",\n]++))?([,\n])").matcher(csv);
    List<List<@Nullable String>> rows = new ArrayList<>();
    List<@Nullable String> row = new ArrayList<>();
    int end = 0;
    while (cell.find()) {
      row.add(cell.group(1) == null ? cell.group(2) : cell.group(1).replace("\"\"", "\""));
      if (cell.group(3).equals("\n")) {
        rows.add(row);
        row = new ArrayList<>();
        end = cell.end();
      }
    }
    assertThat(end).as("the end of the last whole row").isEqualTo(csv.length());
    return rows;
  }
}
