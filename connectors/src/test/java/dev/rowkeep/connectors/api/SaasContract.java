package dev.rowkeep.connectors.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadRequest.Extent;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.FakeSourceContext;
import dev.rowkeep.testkit.RecordingSink;
import dev.rowkeep.testkit.SourceContract;
import dev.rowkeep.testkit.saas.MockSaas;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every SaaS source does, shown on one of its streams. */
abstract class SaasContract<M extends MockSaas> extends SourceContract {
  @TempDir Path folder;
  final M mock;
  final Map<String, String> settings = new HashMap<>();
  private final String address;
  private final String stream;
  private @Nullable String state;
  List<String> excluded = List.of();

  /** The stream is also the mock's kind of record, and has a text column called v. */
  SaasContract(M mock, String address, String stream) {
    this.mock = mock;
    this.address = address;
    this.stream = stream;
    settings.putAll(
        Map.of(
            "bearer", MockSaas.TOKEN, "api-url", mock.url(), "rate", "9999/s", "rate-wait", "1ms"));
  }

  @AfterEach
  void stop() {
    mock.close();
  }

  Source open() {
    return new SaasConnector(address.split(":", 2)[0])
        .open(new SourceConfig(address, settings), new FakeSourceContext(folder));
  }

  RecordingSink read(String name, Extent extent) {
    RecordingSink sink = new RecordingSink();
    try (Source source = open()) {
      StreamInfo info =
          source.discover().stream().filter(s -> s.name().equals(name)).findAny().orElseThrow();
      String from = extent == Extent.FROM_STATE ? state : null;
      state =
          source
              .read(new ReadRequest(name, extent, info.key(), info.cursor(), from, excluded), sink)
              .state();
    }
    return sink;
  }

  RecordingSink all(String name) {
    return read(name, Extent.ALL);
  }

  RecordingSink changes(String name) {
    return read(name, Extent.FROM_STATE);
  }

  /** Makes the last read seem to have been this long ago. */
  void letPass(Duration length) {
    Bookmark mark = Bookmark.parse(state).orElseThrow();
    state =
        new Bookmark(mark.from().minus(length), mark.wholeAt().minus(length), mark.basis()).state();
  }

  Problem failure() {
    return catchThrowableOfType(RowkeepException.class, () -> all(stream)).problem();
  }

  static ObjectNode record(int id, @Nullable String value) {
    return MockSaas.json("{}").put("id", String.valueOf(id)).put("v", value);
  }

  void seed(String kind, int count) {
    IntStream.rangeClosed(1, count).forEach(id -> mock.seed(kind, record(id, "old")));
  }

  @Override
  protected Origin originWith(List<@Nullable String> values) {
    for (int i = 0; i < values.size(); i++) {
      mock.seed(stream, record(i + 1, values.get(i)));
    }
    return new Origin(open(), stream, "v");
  }

  @Override
  protected Origin originThatBreaksMidway() {
    mock.interrupt(Answer.status(500), Integer.MAX_VALUE);
    return originWith(Collections.nCopies(9, "a"));
  }

  @Test
  void everyStreamHasAKeyAndSuggestsReadingChanges() {
    assertThat(open().discover())
        .isNotEmpty()
        .allSatisfy(
            info -> {
              assertThat(info.key()).isNotEmpty();
              assertThat(info.is(StreamInfo.Trait.FIXED_CURSOR)).isTrue();
              assertThat(info.modes()).startsWith(Mode.OVERWRITE, Mode.INCREMENTAL_DEDUP);
            });
  }

  @Test
  void fullPagesAreAskedFor() {
    mock.setPageSizes(1000);
    seed(stream, 200);

    assertThat(all(stream).cells("id")).hasSize(200).doesNotHaveDuplicates();
    assertThat(mock.requests()).filteredOn(mock::isLaterPage).hasSize(1);
  }

  @Test
  void aLimitInTheMiddleOfAReadIsWaitedOut() {
    seed(stream, 9);
    mock.interrupt(mock.rateLimit(), 5);

    assertThat(all(stream).cells("id")).hasSize(9).doesNotHaveDuplicates();
  }

  @Test
  void anIncrementalReadSendsJustTheEditedAndTheNew() {
    seed(stream, 9);
    assertThat(changes(stream).cells("id")).hasSize(9);
    assertThat(changes(stream).cells("id")).isEmpty();

    mock.save(stream, record(2, "first edit"));
    mock.save(stream, record(2, "second edit"));
    mock.save(stream, record(10, "new"));

    assertThat(changes(stream).cells("v")).containsExactlyInAnyOrder("second edit", "new");
  }

  @Test
  void aTokenThatMayBeAnotherAccountsMeansReadingEverythingAgain() {
    seed(stream, 4);
    changes(stream);
    settings.put("rate", "9000/s");
    assertThat(changes(stream).cells("id")).isEmpty();

    settings.put("bearer", "Bearer " + MockSaas.TOKEN);
    assertThat(changes(stream).cells("id")).hasSize(4);
  }

  @Test
  void theKeysShowWhatWasDeleted() {
    seed(stream, 5);
    mock.delete(stream, "3");

    assertThat(read(stream, Extent.KEYS).cells("id")).containsExactlyInAnyOrder("1", "2", "4", "5");
  }

  @Test
  void aBadTokenSaysWhichOneIsNeeded() {
    settings.put("bearer", "not-the-token");

    Problem problem = failure();

    assertThat(problem.code()).isEqualTo(ErrorCode.ACCESS_DENIED);
    assertThat(problem.remedies()).contains(Remedy.set("bearer"));
  }
}
