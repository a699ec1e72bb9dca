package dev.rowkeep.engine.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.query.RowsQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MovedRowsTest extends HistoryContract {
  private final Random random = new Random(23);

  @Test
  void everyEarlierOrderIsReadBackAndUndoneTo() {
    List<String> lines = numbered(300);
    Map<Long, List<String>> states = new LinkedHashMap<>();
    states.put(first("id", "id,v", lines.toArray(String[]::new)), List.copyOf(lines));
    for (int round = 0; round < 9; round++) {
      switch (round % 3) {
        case 0 -> Collections.shuffle(lines, random);
        case 1 -> Collections.swap(lines, 0, 1 + random.nextInt(200));
        default -> lines.add(lines.remove(0) + "!");
      }
      lines.set(5, lines.get(5) + round);
      lines.remove(random.nextInt(lines.size()));
      states.put(sync("id,v", lines.toArray(String[]::new)), List.copyOf(lines));
    }
    states.forEach((run, held) -> assertThat(asOf(run)).isEqualTo(held));

    for (long run : List.of(9L, 3L)) {
      long undo = bench.engine.undos().undo("t", run).run();
      assertThat(bench.live()).isEqualTo(states.get(run - 1));
      states.put(undo, states.get(run - 1));
      states.forEach((each, held) -> assertThat(asOf(each)).isEqualTo(held));
    }
  }

  @Test
  void theFirstPageFollowsTheSourceWhereverItsRowsOnceStood() {
    List<String> lines = numbered(6000);
    first("id", "id,v", lines.toArray(String[]::new));
    assertFirstPageIsOf(lines);
    for (Runnable edit :
        List.<Runnable>of(
            () -> lines.subList(0, 1990).clear(),
            () -> lines.subList(0, 100).clear(),
            () -> lines.add(0, "0,top"),
            () -> Collections.shuffle(lines, random),
            () -> Collections.reverse(lines))) {
      edit.run();
      sync("id,v", lines.toArray(String[]::new));
      assertFirstPageIsOf(lines);
    }
  }

  private void assertFirstPageIsOf(List<String> lines) {
    assertThat(bench.engine.grids().page("t", table -> RowsQuery.FIRST_PAGE.onPage(1, 50)).rows())
        .extracting(row -> row.cells().get(0).text() + "," + row.cells().get(1).text())
        .isEqualTo(lines.subList(0, 50));
  }

  private static List<String> numbered(int rows) {
    return new ArrayList<>(IntStream.rangeClosed(1, rows).mapToObj(id -> id + ",v" + id).toList());
  }
}
