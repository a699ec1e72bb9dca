package dev.rowkeep.engine.sync.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.store.table.Loading;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PositionsTest {
  @Test
  void aRowMovedToTheTopIsTheOnlyOneWritten() {
    long[] old = {400, 100, 200, 300};
    long[] placed = Positions.arrange(old);
    assertThat(placed).isSorted().endsWith(100, 200, 300);
  }

  @Test
  void insertingAtOneSpotForEverRewritesFewRowsEachTime() {
    List<Long> table =
        new ArrayList<>(LongStream.rangeClosed(1, 1000).map(i -> i * Loading.GAP).boxed().toList());
    long written = 0;
    for (int i = 0; i < 1000; i++) {
      table.add(500, Positions.NONE);
      long[] old = table.stream().mapToLong(Long::longValue).toArray();
      long[] placed = Positions.arrange(old);
      assertThat(placed).isSorted().doesNotHaveDuplicates();
      written += IntStream.range(0, old.length).filter(row -> old[row] != placed[row]).count();
      table = new ArrayList<>(Arrays.stream(placed).boxed().toList());
    }
    assertThat(written).isLessThan(20 * 1000);
  }

  @Test
  void anyOrderComesOutStrictlyRising() {
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      long[] old =
          random.longs(random.nextInt(12), -5, 12).map(n -> n > 8 ? Positions.NONE : n).toArray();
      assertThat(Positions.arrange(old))
          .as(Arrays.toString(old))
          .isSorted()
          .doesNotHaveDuplicates()
          .doesNotContain(Positions.NONE);
    }
  }
}
