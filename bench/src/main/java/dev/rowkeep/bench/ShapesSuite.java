package dev.rowkeep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.bench.Dataset.Version;
import dev.rowkeep.engine.json.Json;
import dev.rowkeep.engine.sync.Outcome;
import dev.rowkeep.engine.sync.Run;
import dev.rowkeep.engine.sync.SyncRequest;
import dev.rowkeep.spi.Slugs;
import java.util.List;
import java.util.Map;

/** Each kind of sync of each shape in a warm JVM, against the catalogue's time per megabyte. */
final class ShapesSuite {
  private static final String UNCHANGED = "unchanged";

  private ShapesSuite() {}

  static void run(Lab lab) throws Exception {
    Dataset catalog = lab.dataset(Shape.CATALOG);
    for (StoreKind store : lab.choices().stores) {
      lab.rounds(() -> syncs(lab, store, catalog));
      for (Shape shape : lab.choices().shapes) {
        Dataset data = lab.dataset(shape);
        lab.attempt(
            name(store, data, "syncs"),
            () -> {
              if (shape != Shape.CATALOG) {
                lab.repeat(() -> syncs(lab, store, data));
              }
              report(lab, store, data, catalog);
            });
      }
    }
  }

  private static void syncs(Lab lab, StoreKind store, Dataset data) throws Exception {
    try (Product product = new Product(lab, store)) {
      for (Version version : Version.values()) {
        String origin = product.place(data.file(version));
        Run run =
            lab.timed(
                name(store, data, version.label()),
                () ->
                    version == Version.FIRST
                        ? product.add(origin, Map.of(), Product.keyed(data.shape().key()))
                        : product.sync(Outcome.APPLIED, SyncRequest.Flag.ACCEPT));
        data.check(version, Json.read(Json.write(run), JsonNode.class));
        if (version == Version.SOME_CHANGED) {
          lab.time(name(store, data, UNCHANGED), () -> product.sync(Outcome.UNCHANGED));
        }
      }
    }
  }

  private static void report(Lab lab, StoreKind store, Dataset data, Dataset catalog) {
    double load = lab.seconds(name(store, data, Version.FIRST.label()));
    for (String step :
        List.of(
            Version.FIRST.label(),
            Version.SOME_CHANGED.label(),
            UNCHANGED,
            Version.SHUFFLED.label(),
            Version.ALL_CHANGED.label())) {
      String name = name(store, data, step);
      if (data.shape() != Shape.CATALOG) {
        double usual = lab.seconds(name(store, catalog, step)) / catalog.megabytes();
        lab.report(name, lab.seconds(name), "the catalogue's per MB", usual * data.megabytes(), 2);
      }
      boolean isWhole = step.startsWith("all");
      if (isWhole || data.shape() == Shape.CATALOG) {
        lab.report(name, lab.seconds(name), "first load", load, isWhole ? 2.5 : 0);
      }
    }
  }

  private static String name(StoreKind store, Dataset data, String step) {
    return "%s, %s: %s".formatted(Slugs.of(store), data.shape().label(), step);
  }
}
