package dev.rowkeep.engine.schedule;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.Waits;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A source of the streams "a" and "b", which a test can hold in the middle of reading "b". */
final class HeldOrigin implements Connector {
  final AtomicInteger holding = new AtomicInteger();
  final List<String> reads = new CopyOnWriteArrayList<>();
  volatile boolean holds;
  volatile boolean ignoresProgress;

  /** If set, each run downloads this first. */
  volatile String url;

  @Override
  public String kind() {
    return "held";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return config.address().equals("held:");
  }

  @Override
  public List<Setting> settings() {
    return List.of();
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    return new Source() {
      private final Path file = context.newSpoolFile();

      @Override
      public List<StreamInfo> discover() {
        if (url != null) {
          context.http().download(Http.Request.get(url), file, context.progress());
        }
        return List.of(stream("a"), stream("b"));
      }

      @Override
      public ReadResult read(ReadRequest request, Sink sink) {
        reads.add(request.stream());
        if (request.stream().equals("b") && holds) {
          hold(context.progress());
        }
        if (url != null) {
          sink.file(new SpooledFile(file, "data.csv", null, true));
        } else {
          sink.columns(List.of(Field.untyped("v")));
          try (RowWriter rows = sink.rows()) {
            rows.write(new String[] {"x"});
          }
        }
        return ReadResult.DONE;
      }
    };
  }

  /** Not a file, so that an append adds the same rows at each run. */
  private static StreamInfo stream(String name) {
    return new StreamInfo(
        name,
        List.of(),
        List.of(),
        StreamInfo.WHOLE_READ_MODES,
        null,
        null,
        Set.of(StreamInfo.Trait.ORDERED));
  }

  private void hold(Progress progress) {
    progress.bytes(7, 10);
    holding.incrementAndGet();
    try {
      while (holds) {
        Waits.pause(Duration.ofMillis(5), ignoresProgress ? Progress.NONE : progress);
      }
    } finally {
      holding.decrementAndGet();
    }
  }
}
