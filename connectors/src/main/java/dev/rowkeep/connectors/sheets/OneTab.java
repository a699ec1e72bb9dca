package dev.rowkeep.connectors.sheets;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;

/** A workbook narrowed to the tab of one name. */
final class OneTab implements Source {
  private final Source workbook;
  private final String tab;

  OneTab(Source workbook, String tab) {
    this.workbook = workbook;
    this.tab = tab;
  }

  @Override
  public List<StreamInfo> discover() {
    List<StreamInfo> all = workbook.discover();
    List<StreamInfo> named = all.stream().filter(s -> s.name().equalsIgnoreCase(tab)).toList();
    if (named.isEmpty()) {
      throw new RowkeepException(
              ErrorCode.STREAM_GONE,
              "The sheet has no tab called '%s'.".formatted(tab),
              "Give the tab that name again, or choose one of: %s."
                  .formatted(all.stream().map(StreamInfo::name).collect(joining(", "))))
          .with(Remedy.set("tab"));
    }
    return named;
  }

  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    return workbook.read(request, sink);
  }

  @Override
  public void close() {
    workbook.close();
  }
}
