package dev.rowkeep.engine.query;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.query.export.CsvExport;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.query.export.ExportFormat;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CsvExportsTest extends StoreContract {
  private static final List<String> PIECES =
      List.of(
          "=",
          "+",
          "-",
          "@",
          " ",
          "\t",
          "\r",
          "\n",
          "\f",
          "\013",
          "\u00a0",
          "1",
          ".",
          ",",
          "\"",
          "'",
          "#",
          "€",
          "%",
          "e",
          "é",
          "Infinity");

  @Test
  void aTableIsWrittenByTheSameRulesAsAnyOtherText() {
    Random random = new Random(5);
    List<String> texts = new ArrayList<>();
    data.set("id,=text");
    for (int id = 0; id < 3000; id++) {
      StringBuilder text = new StringBuilder();
      for (int left = random.nextInt(4); left >= 0; left--) {
        text.append(PIECES.get(random.nextInt(PIECES.size())));
      }
      texts.add(text.toString());
      data.rows.add(Map.of("id", "" + id, "=text", text.toString()));
    }
    bench.mirror("id");
    texts.add(0, "=text");

    assertThat(exported(ExportFormat.RAW_CSV)).isEqualTo(texts);
    assertThat(exported(ExportFormat.CSV))
        .startsWith("'=text")
        .isEqualTo(texts.stream().map(CsvExport::keptAsText).toList());
  }

  private List<String> exported(ExportFormat format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    bench.engine.exports().rows(Export.of("t", RowsQuery.State.LIVE), format, out);
    return CsvReader.builder().ofCsvRecord(out.toString(StandardCharsets.UTF_8)).stream()
        .map(record -> record.getField(1))
        .toList();
  }
}
