package dev.rowkeep.connectors.sheets;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Warning;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** The chosen tabs of a Google Sheet, each as a stream. */
final class SheetSource implements Source {
  private final Book book;
  private final Supplier<Map<String, SheetTab>> choice;
  private Map<String, SheetTab> tabs = Map.of();

  /** {@code choice} gives each stream's tab. */
  SheetSource(Book book, Supplier<Map<String, SheetTab>> choice) {
    this.book = book;
    this.choice = choice;
  }

  @Override
  public List<StreamInfo> discover() {
    tabs = choice.get();
    return streams();
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    request.requireAmong(streams());
    SheetTab tab = requireNonNull(tabs.get(request.stream()));
    boolean renamed =
        !request.stream().equals(StreamInfo.LONE) && !request.stream().equals(tab.title());
    if (renamed
        && book.named(request.stream())
            .filter(
                other ->
                    !Objects.equals(other.id(), tab.id()) && other.title().equals(request.stream()))
            .isPresent()) {
      sink.warn(
          new Warning(
              "tab-renamed",
              "This table stays on its tab, which is now called '%s'. Another tab has its old name."
                  .formatted(tab.title())));
    }
    book.read(tab, request, sink);
    return ReadResult.DONE;
  }

  private List<StreamInfo> streams() {
    return tabs.keySet().stream().map(StreamInfo::sheet).toList();
  }
}
