package dev.rowkeep.engine.output.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.history.Approvals;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A fault at the origin does not put rows on a published page. */
class PageGuardTest extends StoreContract {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anErrorIsHeldOnlyIfItWouldAddARow(boolean keyed) {
    data.set("id,name,secret", "1,a,no", "2,b,yes", "3,c,yes");
    publish("secret != yes", keyed);
    data.set("id,name,secret", "1,a,#N/A", "2,b,yes", "3,c,");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
    data.set("id,name,secret", "1,edited,#N/A", "2,b,yes", "3,c,", "4,new,");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
    data.set("id,name,secret", "1,edited,no", "2,b,#REF!", "3,c,", "4,new,");
    assertHeldUntilApproved("in 'secret' would add 1 row to the published page /p/open");
  }

  @Test
  void losingTheColumnThatChoosesRowsIsHeldAndThenOnlyUntouchedRowsStay() {
    data.set("id,name,secret,cost", "1,a,no,5", "2,b,yes,6");
    publish("secret != yes", true);
    data.set("id,name,secret", "1,a,no", "2,b,yes");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
    bench.advance(Duration.ofMinutes(1));
    data.set("id,name", "1,a", "2,b");
    assertHeldUntilApproved("'secret', by which the published page /p/open chooses its rows");
    assertThat(shown()).containsExactly("a");

    data.set("id,name", "1,a", "2,edited", "3,c");
    assertThat(bench.sync().warnings()).anyMatch(w -> w.message().contains("/p/open"));
    assertThat(shown()).containsExactly("a");

    data.set("id,name", "1,edited", "2,edited", "3,c");
    bench.sync();
    assertThat(shown()).isEmpty();

    data.set("id,name,secret", "1,edited,no", "2,edited,yes", "3,c,");
    assertThat(bench.sync().warnings()).noneMatch(w -> w.code().equals("rows-withheld"));
    assertThat(shown()).containsExactly("edited", "c");
  }

  @ParameterizedTest
  @CsvSource({"status != private, true", "status = public, true", "status != private, false"})
  void aRenamedRuleColumnShowsNoPrivateRowAndItsRepairJudgesAll(String rule, boolean keyed) {
    data.set("id,name,status", "1,a,public", "2,b,public", "3,c,private");
    publish(rule, keyed);

    data.set("id,name,Visibility", "1,a,public", "2,b,private", "3,c,private", "4,d,private");
    assertThat(bench.sync(SyncRequest.Flag.ACCEPT).warnings())
        .anyMatch(w -> w.message().contains("/p/open"));
    assertThat(shown()).isEmpty();
    assertThatThrownBy(() -> bench.engine.detached().detach("t")).hasMessageContaining("/p/open");

    assertThat(
            bench.engine.renames().repair("t", "status", "Visibility").streams().get(0).warnings())
        .extracting(Warning::code)
        .containsExactly("page-changed", "column-repaired");
    assertThat(shown()).containsExactly("a");
  }

  private List<String> shown() {
    return bench.query("SELECT name FROM views.open");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aFieldThatARecordDropsIsHeld(boolean keyed, @TempDir Path folder) throws IOException {
    String others = "{\"id\": 1, \"price\": 5}\n{\"id\": 2, \"price\": 7}\n";
    data.file = Files.writeString(folder.resolve("data"), others + "{\"id\": 3, \"price\": 9}");
    publish("price is empty", keyed);
    Files.writeString(data.file, others + "{\"id\": 3, \"price\": 9}\n{\"id\": 4}");
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
    Files.writeString(data.file, others + "{\"id\": 3}\n{\"id\": 4}");
    assertHeldUntilApproved("in 'price' would add 1 row");
  }

  private void publish(String rule, boolean keyed) {
    bench.mirror(keyed ? new String[] {"id"} : new String[0]);
    bench
        .engine
        .views()
        .add("open", "t", ViewEdit.NONE.withWhere(List.of(rule)), PageEdit.at("open"));
  }

  private void assertHeldUntilApproved(String reason) {
    StreamResult result = bench.sync();
    assertThat(result.outcome()).as("%s", result.error()).isEqualTo(Outcome.HELD);
    assertThat(result.warnings().get(0).message()).contains(reason);
    bench.engine.approvals().approve("t", null, Approvals.Reach.ONCE);
    assertThat(bench.sync().outcome()).isEqualTo(Outcome.APPLIED);
  }
}
