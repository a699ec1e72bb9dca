package dev.rowkeep.spark;

import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.plugin.Plugins;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.connection.OpenSource;
import dev.rowkeep.engine.connection.SourceRead;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.ReadResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads and stages one part on an executor, with the same code as a sync without Spark. */
record PartReader(TaskSetup site, Lake.Reading reading, List<String> knownHeaders) {
  /** A part's rows as text, in the columns line, c0, c1, … */
  record Part(String file, Staged staged, String fingerprint) {}

  /** {@code part} is null if the report has a problem. */
  record Outcome(@Nullable Part part, Lake.Report report) {}

  /** Null stands for the whole of a source that cannot be split. */
  Outcome read(@Nullable String part) throws IOException {
    TaskArea area = TaskArea.ofThisTask(site);
    Settings settings = site.loadSettings();
    List<Connector> connectors = Plugins.before(site.connectors().get(), settings.home());
    try (GuardedHttp http = new GuardedHttp(settings);
        OpenSource source = reading.source().open(connectors, settings, http, area.spool())) {
      try {
        return stage(source, part, area);
      } catch (RuntimeException e) {
        Problem problem = source.explain(e);
        if (part != null) {
          throw new TaskFailure(problem);
        }
        // Spark would try again, perhaps with a credential that the origin has since replaced.
        return new Outcome(
            null,
            new Lake.Report(ReadResult.DONE, source.learned(), Map.of(), source.log(), problem));
      }
    }
  }

  private Outcome stage(OpenSource source, @Nullable String part, TaskArea area)
      throws IOException {
    try (SourceRead read =
        part == null
            ? source.read(reading.stream(), reading.extent(), reading.state())
            : source.readPart(reading.stream(), reading.extent(), part)) {
      read.intake().expect(knownHeaders);
      String fingerprint = read.fingerprint();
      Staged staged = read.intake().stage(area.sql(), "stage");
      String file = area.store("SELECT rowid AS line, * FROM stage");
      return new Outcome(
          new Part(file, staged, fingerprint),
          part == null
              ? new Lake.Report(
                  read.result(), source.learned(), source.settled(), source.log(), null)
              : Lake.Report.ofParts(source.settled()));
    }
  }
}
