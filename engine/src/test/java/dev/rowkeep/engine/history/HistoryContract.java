package dev.rowkeep.engine.history;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.fixture.StoreContract;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.query.RowsQuery;
import dev.rowkeep.engine.query.export.Export;
import dev.rowkeep.engine.sync.plan.Change;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest.Flag;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.time.Duration;
import java.util.List;

/** The base of the history tests. */
abstract class HistoryContract extends StoreContract {
  /** Syncs an hour later, whatever the guard thinks, and gives the run's number. */
  long sync(String header, String... lines) {
    data.set(header, lines);
    bench.advance(Duration.ofHours(1));
    Run run = bench.run(null, Flag.ACCEPT);
    assertThat(run.streams().get(0).error()).isNull();
    return run.run();
  }

  long first(String key, String header, String... lines) {
    data.set(header, lines);
    bench.connect(
        Workbench.choose(Mode.MIRROR, null, key.isEmpty() ? new String[0] : new String[] {key}));
    return sync(header, lines);
  }

  List<String> asOf(long run) {
    return bench
        .json(Export.of("t", RowsQuery.State.LIVE, Export.Flag.AS_TEXT).after(run))
        .valueStream()
        .map(row -> row.valueStream().map(JsonNode::asText).collect(joining(",")))
        .toList();
  }

  RunChanges.Page changes(Long run, Change change, String column) {
    return bench.engine.runChanges().of("t", new RunChanges.Query(run, change, column, 1, 100));
  }

  /** Such as "updated 2 [v]". */
  static List<String> told(List<RowChange> rows) {
    return rows.stream()
        .map(row -> Slugs.of(row.change()) + " " + row.label() + " " + row.changed())
        .toList();
  }

  List<String> timeline(String key) {
    return bench.engine.rowStories().byKey("t", List.of(key)).stream()
        .flatMap(story -> story.timeline().events().stream())
        .map(
            e ->
                e.run()
                    + " "
                    + Slugs.of(e.change())
                    + " "
                    + e.cells().stream().map(c -> c.column() + "=" + c.after()).toList())
        .toList();
  }

  static void assertRefused(ErrorCode code, Runnable action) {
    assertThatThrownBy(action::run)
        .isInstanceOfSatisfying(
            RowkeepException.class, e -> assertThat(e.problem().code()).isEqualTo(code));
  }
}
