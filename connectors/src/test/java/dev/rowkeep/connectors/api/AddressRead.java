package dev.rowkeep.connectors.api;

import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.testkit.RecordingSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One read of a web address. */
record AddressRead(RecordingSink sink, ReadResult result) {
  static AddressRead of(String address, Map<String, String> settings, SourceContext context) {
    try (Source source = new UrlConnector().open(new SourceConfig(address, settings), context)) {
      source.discover();
      RecordingSink sink = new RecordingSink();
      return new AddressRead(sink, source.read(ReadRequest.all(StreamInfo.LONE), sink));
    }
  }

  /** The values such as v1 in what was handed over, be that records or a file. */
  List<String> values() {
    try {
      String text =
          sink.files().isEmpty()
              ? sink.records().toString()
              : Files.readString(sink.files().get(0).path());
      return Pattern.compile("\"(v\\d+)\"")
          .matcher(text)
          .results()
          .map(found -> found.group(1))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> firstValues(int count) {
    return IntStream.range(0, count).mapToObj(i -> "v" + i).toList();
  }
}
