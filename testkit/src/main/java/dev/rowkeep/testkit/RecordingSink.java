package dev.rowkeep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.Warning;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps in memory the rows, the records or the file that a connector hands over. */
public final class RecordingSink implements Sink {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private final List<Supplier<List<List<@Nullable String>>>> parts = new ArrayList<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final List<SpooledFile> files = new ArrayList<>();
  private final List<JsonNode> records = new ArrayList<>();
  private final Set<Notice> notices = new CopyOnWriteArraySet<>();
  private List<Field> fields = List.of();

  @Override
  public void file(SpooledFile file) {
    files.add(file);
  }

  @Override
  public void files(String origin, List<ListedFile> listed) {
    listed.forEach(file -> files.add(file.fetch().get()));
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
  public void json(byte[] array) {
    try {
      JsonNode page = JSON.readTree(array);
      assertThat(page.isArray()).as("JSON records come in an array").isTrue();
      page.forEach(records::add);
    } catch (IOException e) {
      throw new AssertionError("The records are not JSON.", e);
    }
  }

  @Override
  public void warn(Warning warning) {
    warnings.add(warning);
  }

  @Override
  public void notice(Notice notice) {
    notices.add(notice);
  }

  public Set<Notice> notices() {
    return notices;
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

  /** The JSON records, as they were sent. */
  public List<JsonNode> records() {
    return records;
  }

  /**
   * One column's cells, in order: from the rows, from a dotted field of the records, or from a file
   * of CSV with a header, written as {@link #csv} describes.
   */
  public List<@Nullable String> cells(String column) {
    List<@Nullable String> cells = new ArrayList<>();
    for (JsonNode record : records) {
      JsonNode value = record.at("/" + column.replace('.', '/'));
      cells.add(value.isContainerNode() ? value.toString() : value.asText(null));
    }
    int place = fields.stream().map(Field::name).toList().indexOf(column);
    received().forEach(row -> cells.add(row.get(place)));
    for (SpooledFile file : files) {
      List<List<@Nullable String>> lines =
          parse(contentOf(file.path().toFile(), StandardCharsets.UTF_8));
      lines.stream().skip(1).forEach(row -> cells.add(row.get(lines.get(0).indexOf(column))));
    }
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
