package dev.rowkeep.app.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.connectors.BuiltInConnectors;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.sync.run.SyncRequest;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.testkit.Answer;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileAndUrlTest extends WebSourceTest {
  private void syncOnSchedule() {
    Settings settings = Settings.load(Map.of(), cli.environment());
    try (Engine engine =
        Engine.open(settings, BuiltInConnectors.all(), List.of(), Clock.systemUTC(), () -> {})) {
      engine
          .syncs()
          .sync(
              new SyncRequest(
                  "t", null, Set.of(SyncRequest.Flag.SCHEDULED), Map.of(), Progress.NONE),
              opened -> {});
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ETag | if-none-match | \"v1\"",
        "Last-Modified | if-modified-since | Fri, 01 Mar 2024 10:00:00 GMT"
      })
  void onlyAScheduledSyncAsksWhetherTheFileChanged(
      String validator, String condition, String value) {
    Answer file = Answer.csv("id\n1\n").header(validator, value);
    origin.answer(request -> request.header(condition).equals(value) ? Answer.status(304) : file);

    add(origin.url("a.csv"), "--key id");
    syncOnSchedule();
    sync();
    origin.serve("id\n1\n2\n");
    syncOnSchedule();

    assertThat(origin.requests())
        .extracting(request -> request.header(condition))
        .containsExactly("", value, "", value);
    assertThat(column("t", "id")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(ints = {202, 206})
  void aPartialOrPromisedReplyIsNotTheFile(int status) {
    origin.serve(Answer.csv("id\n1\n").withStatus(status));

    assertFailed(add(origin.url("a.csv"), ""), ErrorCode.HTTP_STATUS, "not complete");
  }

  @Test
  void aMissingFileOrAFolderIsNamed() {
    assertFailed(
        add("nowhere.csv", ""),
        ErrorCode.FILE_UNREADABLE,
        folder.resolve("nowhere.csv") + " does not exist");
  }
}
