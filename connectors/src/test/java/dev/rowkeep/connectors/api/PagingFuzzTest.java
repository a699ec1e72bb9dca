package dev.rowkeep.connectors.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.connectors.api.DrawnApi.Fault;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.testkit.FakeSourceContext;
import dev.rowkeep.testkit.Fuzz;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sound API is read whole, and a broken one is read whole or refused. */
class PagingFuzzTest {
  private final List<String> wrong = new ArrayList<>();
  private int refused;

  @Test
  void noStyleOfPagingGivesAWrongTable(@TempDir Path folder) {
    Random random = Fuzz.random();
    try (LoopbackOrigin origin = new LoopbackOrigin()) {
      for (int round = 0; round < Fuzz.rounds(120); round++) {
        DrawnApi api = new DrawnApi(random);
        origin.answer(api);
        Map<String, String> settings =
            switch (random.nextInt(5)) {
              case 0 -> Map.of("query", "lang=en");
              case 1 ->
                  api.isByPosition()
                      ? Map.of("paging", Slugs.of(api.style), "page-param", api.parameter)
                      : Map.of();
              default -> Map.of();
            };
        FakeSourceContext context = new FakeSourceContext(folder);
        String address = origin.url("list");
        check(api, address, settings, context);
        api.count = Math.max(0, api.count + random.nextInt(3 * api.size) - api.size);
        check(api, address, settings, context);
        api.breakDown();
        check(api, address, settings, context);
        check(api, address, settings, new FakeSourceContext(folder));
      }
    }
    assertThat(wrong).isEmpty();
    assertThat(refused).as("broken APIs that were refused").isPositive();
  }

  private void check(
      DrawnApi api, String address, Map<String, String> settings, FakeSourceContext context) {
    String drawn = api + " " + settings + " " + context.choices();
    try {
      List<String> values = AddressRead.of(address, settings, context).values();
      if (!values.equals(AddressRead.firstValues(api.count))) {
        wrong.add("WRONG " + drawn + " gave " + values);
      }
    } catch (RowkeepException e) {
      refused++;
      if (api.fault == Fault.NONE) {
        wrong.add("REFUSED " + drawn + ": " + e.getMessage());
      }
    }
  }
}
