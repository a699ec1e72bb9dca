package dev.rowkeep.bench;

import dev.rowkeep.bench.Dataset.Version;
import java.util.List;
import java.util.Map;

/** Holds a sheet's figures against the targets that apply to its dataset. */
record Targets(Lab lab, FigureTable sheet, FigureTable usual) {
  private static final String LOAD = Version.FIRST.label();
  private static final String CHANGE = Version.SOME_CHANGED.label();
  static final List<String> SYNCS =
      List.of(
          LOAD, CHANGE, SyncJobs.UNCHANGED, Version.SHUFFLED.label(), Version.ALL_CHANGED.label());

  /** In bare loads, for a warm process. */
  static double forServer(StoreKind store, String job) {

    List<Double> targets =
        store == StoreKind.EMBEDDED
            ? List.of(1.15, 0.4, 0.09, 0.65, 2.1)
            : List.of(1.9, 0.75, 0.08, 1.9, 4.5);
    return targets.get(SYNCS.indexOf(job));
  }

  void report(Map<Version, Double> peaks) throws Exception {
    Dataset data = sheet.data();
    boolean isEmbedded = sheet.store() == StoreKind.EMBEDDED;
    boolean isLarge = data.rows() == 10 * lab.rows();
    if (data.shape() != TableShape.CATALOG) {
      return;
    }
    if (data.equals(usual.data())) {
      atUsualSize(isEmbedded);
    } else if (isLarge) {
      for (String job : SYNCS) {
        usual
            .seconds(job, Door.REST)
            .ifPresent(tenth -> line(job, Door.REST, "a tenth of the rows", tenth, 12));
      }
    } else {
      if (isEmbedded) {
        startUp();
      }
      return;
    }
    if (isEmbedded) {
      peaks.forEach(
          (version, peak) ->
              lab.report("peak memory, " + version.label(), peak, "MB", isLarge ? 1024 : 512));
    }
  }

  private void atUsualSize(boolean isEmbedded) {
    for (String job : SYNCS) {
      againstBareLoad(job, Door.REST, forServer(sheet.store(), job));
    }
    if (isEmbedded) {
      againstBareLoad(LOAD, Door.COLD, 2);
      againstBareLoad(CHANGE, Door.COLD, 1.3);
      againstBareLoad(SyncJobs.UNCHANGED, Door.COLD, 0.8);
    }
  }

  private void startUp() throws Exception {
    lab.repeat(
        () -> {
          BareTable.timeLoad(lab, usual.key("B"), StoreKind.EMBEDDED, usual.data());
          try (Installation cold = new Installation(lab, StoreKind.EMBEDDED)) {
            Printed help = lab.timed("--help", () -> cold.run(List.of("--help")));
            Lab.expect(help.lists(List.of("Usage", "sync")), "--help", help);
            new SyncJobs(sheet, cold, Door.COLD).begin();
          }
        });
    againstBareLoad(LOAD, Door.COLD, 0.8);
    againstBareLoad(CHANGE, Door.COLD, 0.8);
    lab.report("`--help`", lab.seconds("--help"), "B", lab.seconds(usual.key("B")), 0.3);
  }

  private void againstBareLoad(String job, Door door, double target) {
    String baseline = sheet.store().baseline();
    line(job, door, baseline, lab.seconds(usual.key(baseline)), target);
  }

  private void line(String job, Door door, String baseline, double bare, double target) {
    sheet
        .seconds(job, door)
        .ifPresent(time -> lab.report(door.label() + ": " + job, time, baseline, bare, target));
  }
}
