package dev.rowkeep.engine.sync;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.fixture.Lakehouse;
import dev.rowkeep.engine.fixture.StoreKind;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.history.Approvals;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.testkit.Fuzz;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A file that is cut inside a row is never applied, and one that was edited there is. */
class CutFileTest {
  private static final String TOP = "id,name,price\n1,lamp,9.50\n2,desk,120.00\n";

  @TempDir Path folder;

  private Workbench bench;
  private Path file;

  @BeforeEach
  void open() {
    bench = new Workbench(StoreKind.EMBEDDED, folder.resolve("home"));
    file = folder.resolve("data");
    bench.origin.data().file = file;
  }

  @AfterEach
  void close() {
    bench.close();
  }

  @ParameterizedTest
  @Tag(Lakehouse.STORE_ONLY)
  @CsvSource({
    "csv, MIRROR, id, 0",
    "csv, OVERWRITE, , 0",
    "csv, OVERWRITE_DEDUP, id, 3000",
    "tsv, MIRROR, , 0",
    "jsonl, MIRROR, id, 0"
  })
  void noCutInsideAStoredRowIsApplied(String format, Mode mode, String key, int padding) {
    Random random = Fuzz.random();
    String lineEnd = Fuzz.pick(random, "\n", "\r\n");
    String separator = format.equals("tsv") ? "\t" : ",";
    String header = String.join(separator, "id", "padding", "price", "note") + lineEnd;
    List<String> rows = new ArrayList<>();
    for (int id = 1; id <= 30; id++) {
      String price = random.nextInt(1000) + ".50";
      String note =
          Fuzz.pick(random, "", "plain", "東京", "\"a,b\"", "\"two\nlines\"", "\"say \"\"hi\"\"\"");
      rows.add(
          format.equals("jsonl")
              ? "{\"id\": %d, \"price\": %s, \"note\": \"東京\"}".formatted(id, price)
              : String.join(separator, "" + id, "p".repeat(padding), price, note));
    }
    String top = format.equals("jsonl") ? "" : header;
    byte[] whole = (top + String.join(lineEnd, rows) + lineEnd).getBytes(UTF_8);
    bench.connect(key == null ? Workbench.choose(mode, null) : Workbench.choose(mode, null, key));
    assertThat(sync(whole).rows()).isEqualTo(30);
    List<String> right = bench.live();
    for (int round = 0; round < Fuzz.rounds(12); round++) {
      // So few rows go that their number alone holds nothing.
      int row = round % 3 == 0 ? 29 : 22 + random.nextInt(7);
      int start =
          (top + String.join(lineEnd, rows.subList(0, row)) + lineEnd).getBytes(UTF_8).length;
      int length = rows.get(row).getBytes(UTF_8).length;
      int kept = 1 + random.nextInt(length - padding - 1);
      byte[] cut = Arrays.copyOf(whole, start + kept + (kept > 2 ? padding : 0));
      sync(cut);
      assertThat(bench.live()).as("%d bytes of %s", kept, rows.get(row)).isEqualTo(right);
    }
  }

  @Test
  void aCutIsHeldInTheLastCellInTheKeyAndInTheVeryLastRow() {
    load(TOP + "30,mat,894.50\n40,pen,1.25\n", "id");
    for (String end : List.of("30,mat,89", "3", "30,mat,894.50\n40,pen,1.2", "30,new name")) {
      assertHeld(TOP + end);
    }
    assertThat(sync(TOP + "30,mat,894.50").orphaned()).isEqualTo(1);
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void aFileWithoutAFinalLineBreakIsEditedFreelyButNotCut() {
    load(TOP + "3,mat,100\n4,pen,250\n5,ink,300");
    assertHeld(TOP + "3,mat,100\n4,pen,25");
    assertHeld(TOP + "3,mat,100\n4,pen,250\n5,in");
    for (String end :
        List.of("4,pen,250\n5,ink,30", "4,pen,250\n5,ink,", "4,pen,250", "4,pen,250\n6,new")) {
      assertThat(sync(TOP + "3,mat,100\n" + end).outcome()).as(end).isEqualTo(Outcome.APPLIED);
    }
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void aFooterThatChangesAndRowsThatAreOftenShortAreNoCuts() {
    load(TOP + "3,mat,1\nMade on Monday", "id");
    assertThat(sync(TOP + "Made on Tuesday").outcome()).isEqualTo(Outcome.APPLIED);
    sync(TOP + "3,mat\n4,pen\n5,ink,1");
    assertThat(sync(TOP + "3,mat\n4,pen").orphaned()).isEqualTo(1);
    assertThat(bench.live()).hasSize(4);
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void aCutInsideACharacterOrAQuotedCellOfTabbedTextIsNamed() {
    byte[] whole = "id\tnote\n1\ta\n2\t\"東\nlines\"\n3\tb\n".getBytes(UTF_8);
    load(new String(whole, UTF_8), "id");
    assertThat(sync(Arrays.copyOf(whole, 17)).error().code()).isEqualTo(ErrorCode.CUT_SHORT);
    assertThat(sync(Arrays.copyOf(whole, 19)).warnings().get(0).message()).contains("cut off");
  }

  @Test
  @Tag(Lakehouse.STORE_ONLY)
  void anApprovalCoversTheCutThatWasSeenAndNoOther() {
    load(TOP + "3,mat,894.50\n4,pen,1.25\n", "id");
    assertHeld(TOP + "3,mat,894");
    bench.engine.approvals().approve("t", null, Approvals.Reach.ONCE);
    assertHeld(TOP + "3,mat,89");
    bench.engine.approvals().approve("t", null, Approvals.Reach.ONCE);
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
  }

  private void load(String text, String... key) {
    bench.connect(Workbench.choose(Mode.MIRROR, null, key));
    assertThat(sync(text).outcome()).isEqualTo(Outcome.APPLIED);
  }

  private void assertHeld(String text) {
    StreamResult result = sync(text);
    assertThat(result.outcome()).as(text).isEqualTo(Outcome.HELD);
    assertThat(result.warnings().get(0).message()).contains("cut off inside its last row");
  }

  private StreamResult sync(String text) {
    return sync(text.getBytes(UTF_8));
  }

  private StreamResult sync(byte[] bytes) {
    try {
      Files.write(file, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bench.sync();
  }
}
