package dev.rowkeep.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DeclaredPartsTest extends StagingTest {
  private Intake declare(String... names) {
    Intake intake = bench.intake("orders");
    intake.columns(Stream.of(names).map(Field::untyped).toList());
    return intake;
  }

  private static void copy(Intake intake, String csv) {
    try (OutputStream out = intake.csv()) {
      out.write(csv.getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void partsStandInTheOrderOpenedAndKeepNullApartFromEmpty() {
    Intake intake = declare("a", "b");
    try (RowWriter first = intake.rows()) {
      copy(intake, "\"x\r\ny\",\"\"\n,\n");
      copy(intake, "");
      first.write(new String[] {"say \"hi\"\r", null});
      first.write(new String[] {null, null});
      first.write(new String[] {"", " \0"});
    }
    intake.warn(new Warning("slow", "It was slow."));
    Staged staged = bench.stage(intake);
    assertThat(bench.rows()).containsExactly("say \"hi\"\r|~", "~|~", "| \0", "x\r\ny|", "~|~");
    assertThat(staged.headerIsComplete()).isTrue();
    assertThat(staged.warnings()).extracting(Warning::code).containsExactly("slow");
  }

  @Test
  void aLoneColumnKeepsItsNullRows() {
    Intake intake = declare("a");
    copy(intake, "\n\n\"\"\nx\n\n");
    bench.stage(intake);
    assertThat(bench.rows()).containsExactly("~", "~", "", "x", "~");
  }

  @Test
  void theFingerprintCoversNamesAndCells() {
    List<String> prints = new ArrayList<>();
    for (String[] read : new String[][] {{"a", "1\n"}, {"a", "1\n"}, {"b", "1\n"}, {"a", "2\n"}}) {
      Intake intake = declare(read[0]);
      copy(intake, read[1]);
      prints.add(intake.fingerprint());
    }
    assertThat(prints.get(0)).isEqualTo(prints.get(1)).hasSize(32);
    assertThat(prints.subList(1, 4)).doesNotHaveDuplicates();
  }

  @Test
  void aLargeCellLoadsUpToTheLimit() {
    bench.limit(Option.MAX_CELL, "4MB");
    Intake fits = declare("a");
    copy(fits, "x".repeat(3 << 20) + "\n");
    assertThat(bench.stage(fits).rows()).isEqualTo(1);
    for (int megabytes : new int[] {5, 12, 30}) {
      Intake tooLarge = declare("a");
      copy(tooLarge, "a\n" + "x".repeat(megabytes << 20) + "\n");
      assertThat(Bench.failure(() -> bench.stage(tooLarge))).contains("4 MB", "ROWKEEP_MAX_CELL");
    }
  }
}
