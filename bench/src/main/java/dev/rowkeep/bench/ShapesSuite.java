package dev.rowkeep.bench;

import static dev.rowkeep.bench.SyncJobs.UNCHANGED;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.bench.Dataset.Version;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.SyncRequest;
import java.util.List;
import java.util.Map;

/** Each kind of sync of each shape in a warm JVM, against the catalogue's time per megabyte. */
final class ShapesSuite {

  private ShapesSuite() {}

  static void all(Lab lab) {
    lab.onEachStore("shapes", (any, store) -> run(lab, store, lab.choices().shapes));
  }

  static void catalog(Lab lab) {
    lab.onEachStore("mirror", (any, store) -> run(lab, store, List.of(TableShape.CATALOG)));
  }

  private static void run(Lab lab, StoreKind store, List<TableShape> shapes) throws Exception {
    Dataset catalog = lab.dataset(TableShape.CATALOG);
    lab.rounds(
        () -> {
          BareTable.timeLoad(lab, store.baseline(), store, catalog);
          syncs(lab, store, catalog);
        });
    for (TableShape shape : shapes) {
      Dataset data = lab.dataset(shape);
      lab.attempt(
          shape.label(),
          () -> {
            if (shape != TableShape.CATALOG) {
              lab.repeat(() -> syncs(lab, store, data));
            }
            report(lab, store, data, catalog);
          });
    }
  }

  private static void syncs(Lab lab, StoreKind store, Dataset data) throws Exception {
    try (Product product = new Product(lab, store)) {
      for (Version version : Version.values()) {
        String origin = product.place(data.file(version));
        Run run =
            lab.timed(
                name(data, version.label()),
                () ->
                    version == Version.FIRST
                        ? product.add(origin, Map.of(), Product.keyed(data.shape().key()))
                        : product.sync(Outcome.APPLIED, SyncRequest.Flag.ACCEPT));
        data.check(version, Json.read(Json.write(run), JsonNode.class));
        if (version == Version.SOME_CHANGED) {
          lab.time(name(data, UNCHANGED), () -> product.sync(Outcome.UNCHANGED));
        }
      }
    }
  }

  private static void report(Lab lab, StoreKind store, Dataset data, Dataset catalog) {
    for (String step : Targets.SYNCS) {
      String name = name(data, step);

      if (data.shape() != TableShape.CATALOG) {
        double usual = lab.seconds(name(catalog, step)) / catalog.megabytes();
        lab.report(
            name, lab.seconds(name), "as many MB of the catalogue", usual * data.megabytes(), 2);
      } else {
        lab.report(name, store.baseline(), Targets.forServer(store, step));
      }
    }
  }

  private static String name(Dataset data, String step) {
    return data.shape().label() + ": " + step;
  }
}
