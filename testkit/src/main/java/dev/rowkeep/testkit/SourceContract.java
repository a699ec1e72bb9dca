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
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** What every connector must do. Its test extends this. */
public abstract class SourceContract {
  /** A source, not yet asked anything, and the stream and column that hold the test's values. */
  public record Origin(Source source, String stream, String column) implements AutoCloseable {
    RecordingSink read() {
      assertThat(source.discover()).extracting(StreamInfo::name).contains(stream);
      RecordingSink sink = new RecordingSink();
      source.read(ReadRequest.all(stream), sink);
      return sink;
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

  /** False for an origin such as a sheet, whose empty cells all arrive as NULL. */
  protected boolean hasEmptyText() {
    return true;
  }

  /** For a source that hands over a file which {@link RecordingSink#cells} cannot read. */
  protected List<@Nullable String> cells(RecordingSink sink, String column) throws Exception {
    return sink.cells(column);
  }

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
      List<@Nullable String> expected = new ArrayList<>(values);
      Collections.replaceAll(expected, "", hasEmptyText() ? "" : null);
      assertThat(cells(origin.read(), origin.column()))
          .containsExactlyInAnyOrderElementsOf(expected);
    }
  }

  @Test
  void identicalRowsAllArrive() throws Exception {
    try (Origin origin = originWith(Arrays.asList("a", "a", "a"))) {
      assertThat(cells(origin.read(), origin.column())).containsExactly("a", "a", "a");
    }
  }

  @Test
  void anEmptyStreamIsNotAFailure() throws Exception {
    try (Origin origin = originWith(new ArrayList<>())) {
      assertThat(cells(origin.read(), origin.column())).isEmpty();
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
