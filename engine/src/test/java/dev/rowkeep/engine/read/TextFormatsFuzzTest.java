package dev.rowkeep.engine.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.testkit.Fuzz;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextFormatsFuzzTest extends StagingTest {
  private static final String[] WORDS = {
    "a", "Oak", "12", "1,5", ";", "|", "\r\n", "x y", "sep=", "{", "["
  };

  private final Random random = Fuzz.random();

  @Test
  void aTableReadsBackWhateverItsDialect() {
    for (int round = 0; round < Fuzz.rounds(150); round++) {
      String separator = Fuzz.pick(random, ",", ";", "\t", "|");
      String end = Fuzz.pick(random, "\n", "\r\n", "\r");
      boolean quotesAll = random.nextInt(4) == 0;
      List<List<String>> table = table();
      String text =
          table.stream()
              .map(
                  row ->
                      row.stream()
                          .map(cell -> written(cell, separator, quotesAll))
                          .collect(joining(separator)))
              .collect(joining(end, "", Fuzz.pick(random, "", end, end + end)));
      String encoding = Fuzz.pick(random, "UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE");
      String mark = encoding.equals("UTF-8") && random.nextBoolean() ? "" : "\uFEFF";
      SpooledFile file = bench.file("data", (mark + text).getBytes(Charset.forName(encoding)));
      assertThat(Fuzz.visible(bench.show(bench.stage(file))))
          .as(Fuzz.visible(text))
          .isEqualTo(Fuzz.visible(shown(table)));
    }
  }

  @Test
  void aTableReadsBackFromItsOwnWorkbook() throws IOException {
    for (int round = 0; round < Fuzz.rounds(40); round++) {
      List<List<String>> table = table();
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (RowWriter writer =
          ExportFormat.XLSX.open(
              bytes,
              table.get(0).stream().map(name -> new Field(name, ColumnType.TEXT)).toList())) {
        table.stream().skip(1).forEach(row -> writer.write(row.toArray(String[]::new)));
      }
      assertThat(Fuzz.visible(bench.show(bench.stage(bench.file("a.xlsx", bytes.toByteArray())))))
          .isEqualTo(Fuzz.visible(shown(table)));
    }
  }

  @Test
  void jsonRecordsKeepEveryValue() {
    for (int round = 0; round < Fuzz.rounds(100); round++) {
      List<Map<String, String>> expected = new ArrayList<>();
      List<String> records = new ArrayList<>();
      for (int left = 2 + random.nextInt(4); left > 0; left--) {
        Map<String, String> cells = new HashMap<>(Map.of("id", Integer.toString(left)));
        records.add(record("", cells).put("id", left).toString());
        expected.add(cells);
      }
      String list = "[" + String.join(",", records) + "]";
      String text = Fuzz.pick(random, list, "{\"data\":" + list + "}", String.join("\n", records));
      List<Field> fields = bench.stage(text).fields();
      List<Map<String, String>> rows =
          bench
              .work()
              .list(
                  "FROM t ORDER BY rowid",
                  row -> {
                    Map<String, String> cells = new HashMap<>();
                    for (int i = 0; i < fields.size(); i++) {
                      if (row.getString(i + 1) != null) {
                        cells.put(fields.get(i).name(), row.getString(i + 1));
                      }
                    }
                    return cells;
                  });
      assertThat(rows).as(Fuzz.visible(text)).isEqualTo(expected);
    }
  }

  @Test
  void damagedTextIsReadOrRefusedWithItsCause() {
    int read = 0;
    for (int round = 0; round < Fuzz.rounds(400); round++) {
      String whole =
          Fuzz.pick(
              random,
              "a,b\n1,\"x\"\"y\"\n2,z\n",
              "sep=;\r\nTitle\r\n\r\na; b; \r\n1,5; 2\r\n",
              "a\n1",
              "[{\"a\":1,\"b\":{\"c\":[2]}},null,3]",
              "{\"meta\":{},\"data\":[{\"a\":\"x\"}]}",
              "{\"a\":1}\n{\"a\":{}}");
      String text =
          Fuzz.mutate(random, whole, "{", "}", "[", "]", ":", ";", "|", "/*", "\\ud800", "\u001f");
      byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
      if (bytes.length > 0 && random.nextInt(10) == 0) {
        bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      }
      bench.set("no-header", Boolean.toString(random.nextInt(8) == 0));
      read += Fuzz.isAccepted(text, () -> bench.stage(bench.file("data", bytes))) ? 1 : 0;
    }
    assertThat(read).isBetween(Fuzz.rounds(100), Fuzz.rounds(380));
  }

  /** A header of names, and rows that each start with a number. */
  private List<List<String>> table() {
    List<String> header =
        List.of("id", "name", "Unit price", "größe", "note").subList(0, 2 + random.nextInt(4));
    List<List<String>> table = new ArrayList<>(List.of(header));
    for (int left = 1 + random.nextInt(6); left > 0; left--) {
      List<String> row = new ArrayList<>(List.of(Integer.toString(left)));
      while (row.size() < header.size()) {
        row.add(Fuzz.text(random, 3, WORDS));
      }
      table.add(row);
    }
    return table;
  }

  private static String written(String cell, String separator, boolean quotesAll) {
    boolean needsQuotes = Stream.of(separator, "\"", "\r", "\n").anyMatch(cell::contains);
    return quotesAll || needsQuotes ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
  }

  private static String shown(List<List<String>> table) {
    return table.stream()
        .map(row -> row.stream().map(cell -> cell.isEmpty() ? "~" : cell).collect(joining("|")))
        .collect(joining(" / "));
  }

  /** Notes in {@code cells} what each of its values should become. */
  private ObjectNode record(String prefix, Map<String, String> cells) {
    ObjectNode record = JsonNodeFactory.instance.objectNode();
    for (String name : List.of("a", "b c", "é\"")) {
      String text = Fuzz.text(random, 3, WORDS);
      switch (random.nextInt(prefix.length() < 6 ? 6 : 5)) {
        case 0 -> record.put(name, text);
        case 1 -> record.put(name, new java.math.BigInteger(100, random));
        case 2 -> record.putArray(name).add(text.replace("😀", "")).add(true);
        case 3 -> record.putNull(name);
        case 5 -> record.set(name, record(prefix + name + ".", cells));
        default -> {}
      }
      JsonNode value = record.path(name);
      if (value.isTextual() || value.isNumber() || value.isArray()) {
        cells.put(prefix + name, value.isArray() ? value.toString() : value.asText());
      }
    }
    return record;
  }
}
