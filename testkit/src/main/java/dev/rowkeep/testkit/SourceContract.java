package dev.rowkeep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.StreamInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What every connector that hands over rows must do. Its test extends this. */
public abstract class SourceContract {
  /** A source, not yet asked anything, and the stream and column that hold the test's values. */
  public record Origin(Source source, String stream, String column) implements AutoCloseable {
    List<@Nullable String> read() {
      assertThat(source.discover()).extracting(StreamInfo::name).contains(stream);
      RecordingSink sink = new RecordingSink();
      source.read(ReadRequest.all(stream), sink);
      return sink.cells(column);
    }

    @Override
    public void close() {
      source.close();
    }
  }

  /** A local origin that holds these values in one text column. */
  protected abstract Origin originWith(List<@Nullable String> values) throws Exception;

  /** A local origin whose every read fails after some rows. */
  protected abstract Origin originThatBreaksMidway() throws Exception;

  @Test
  void textArrivesUnaltered() throws Exception {
    List<@Nullable String> values =
        Arrays.asList(
            "007",
            "9007199254740993",
            "a,\"b\"\r\nc",
            "Zoë 東京 🙂",
            " padded ",
            "\\N",
            "\\.",
            "",
            null);
    try (Origin origin = originWith(values)) {
      assertThat(origin.read()).containsExactlyInAnyOrderElementsOf(values);
    }
  }

  @Test
  void identicalRowsAllArrive() throws Exception {
    try (Origin origin = originWith(Arrays.asList("a", "a", "a"))) {
      assertThat(origin.read()).containsExactly("a", "a", "a");
    }
  }

  @Test
  void anEmptyStreamIsNotAFailure() throws Exception {
    try (Origin origin = originWith(new ArrayList<>())) {
      assertThat(origin.read()).isEmpty();
    }
  }

  @Test
  void aBrokenReadNeverPassesForAShorterTable() throws Exception {
    try (Origin origin = originThatBreaksMidway()) {
      assertThatThrownBy(origin::read)
          .isInstanceOfSatisfying(
              RowkeepException.class, failure -> assertThat(failure.problem().fix()).isNotBlank());
    }
  }

  @Test
  void aStreamThatIsNotThereIsRefused() throws Exception {
    try (Origin origin = originWith(Arrays.asList("a"))) {
      origin.read();
      assertThatThrownBy(() -> origin.source().read(ReadRequest.all("gone"), new RecordingSink()))
          .isInstanceOfSatisfying(
              RowkeepException.class,
              failure -> assertThat(failure.problem().code()).isEqualTo(ErrorCode.STREAM_GONE));
    }
  }
}
