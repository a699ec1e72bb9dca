package dev.rowkeep.bench;

import dev.rowkeep.bench.Dataset.Version;
import dev.rowkeep.bench.TimedJob.Reach;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Every feature through every interface, on each store and dataset. One server serves all of a
 * store's datasets, so it is warm; cold commands get a new store each time.
 */
final class MatrixSuite implements AutoCloseable {
  static final int SMALL = 500;

  private final Lab lab;
  private final StoreKind store;
  private @Nullable Installation served;

  private MatrixSuite(Lab lab, StoreKind store) {
    this.lab = lab;
    this.store = store;
  }

  /** The catalogue at 500 rows and at its usual size. */
  static void usual(Lab lab) throws Exception {
    run(lab, List.of(lab.dataset(TableShape.CATALOG, SMALL), lab.dataset(TableShape.CATALOG)));
  }

  static void large(Lab lab) throws Exception {
    run(lab, List.of(lab.dataset(TableShape.CATALOG, 10 * lab.rows())));
  }

  static void shapes(Lab lab) throws Exception {
    List<Dataset> datasets = new ArrayList<>();
    for (TableShape shape : lab.choices().shapes) {
      if (shape != TableShape.CATALOG) {
        datasets.add(lab.dataset(shape));
      }
    }
    run(lab, datasets);
  }

  private static void run(Lab lab, List<Dataset> datasets) {
    for (StoreKind store : lab.choices().stores) {
      try (MatrixSuite suite = new MatrixSuite(lab, store)) {
        datasets.forEach(suite::measure);
      }
    }
  }

  @Override
  public void close() {
    if (served != null) {
      served.close();
      served = null;
    }
  }

  private void measure(Dataset data) {
    FigureTable sheet = new FigureTable(lab, store, data);
    Map<Version, Double> peaks = new TreeMap<>();
    FigureTable usual = new FigureTable(lab, store, catalog());
    if (data.rows() == 10 * lab.rows()) {
      lab.survive(() -> lab.repeat(() -> syncRound(usual, server())));
    }
    lab.survive(
        () -> {
          try (BareTable bare = new BareTable(lab, store, data)) {
            lab.time(sheet.key(store.baseline()), bare::load);
            Path export = lab.newFolder().resolve("export.csv");
            lab.time(sheet.key("export"), () -> bare.export(export));
            Files.delete(export);
            bare.warmUp();
            for (Door door : List.of(Door.REST, Door.WEB, Door.BESIDE)) {
              if (doors(data, Reach.CHANGE).contains(door)
                  && !lab.survive(() -> throughServer(sheet, bare, door))) {
                // What it left behind would spoil the rest.
                close();
              }
            }
            if (doors(data, Reach.CHANGE).contains(Door.COLD)) {
              try (Installation cold = new Installation(lab, store)) {
                peaks.putAll(tour(sheet, bare, cold, Door.COLD).peaks());
              }
            }
          }
        });
    if (data.equals(catalog())) {
      lab.survive(() -> moreRounds(sheet));
    }
    sheet.print();
    lab.table("targets: " + sheet.title());
    lab.survive(() -> new Targets(lab, sheet, usual).report(peaks));
  }

  private void throughServer(FigureTable sheet, BareTable bare, Door door) throws Exception {
    tour(sheet, bare, server(), door);
    server().delete(SyncJobs.CONNECTION);
  }

  /**
   * One interface syncs. A server's tables are read just once, on REST's tour, through them all.
   */
  private SyncJobs tour(FigureTable sheet, BareTable bare, Installation site, Door door)
      throws Exception {
    Function<Reach, List<Door>> readers =
        reach ->
            doors(sheet.data(), reach).stream()
                .filter(reader -> (reader == Door.COLD) == (door == Door.COLD))
                .toList();

    SyncJobs syncs = new SyncJobs(sheet, site, door);
    syncs.begin();
    if (door == Door.REST || door == Door.COLD) {
      ReadJobs jobs = new ReadJobs(sheet, bare, site, readers);
      jobs.history(syncs.run(Version.FIRST), syncs.run(Version.SOME_CHANGED));
      syncs.undo();
      jobs.rows();
      jobs.publishing();
      RenderJobs.run(lab, sheet, bare, site, readers);
    } else {
      syncs.undo();
    }
    // The shapes suite has these syncs for the other shapes.
    if (doors(sheet.data(), Reach.WHOLE).contains(door)
        && (sheet.data().shape() == TableShape.CATALOG || lab.choices().everyCell)) {
      syncs.finish();
    }
    return syncs;
  }

  /** The figures that have targets are medians. */
  private void moreRounds(FigureTable sheet) throws Exception {
    for (int round = 1; round < lab.choices().rounds; round++) {
      BareTable.timeLoad(lab, sheet.key(store.baseline()), store, sheet.data());
      syncRound(sheet, server());
      if (store == StoreKind.EMBEDDED) {
        try (Installation cold = new Installation(lab, store)) {
          new SyncJobs(sheet, cold, Door.COLD).begin();
        }
      }
    }
  }

  /**
   * Past the usual catalogue, start-up and page layout add nothing that has not been seen, so the
   * slow jobs take one interface each.
   */
  private List<Door> doors(Dataset data, Reach reach) {
    boolean isCatalog = data.shape() == TableShape.CATALOG;
    Set<Door> doors;
    if (lab.choices().everyCell || (isCatalog && data.rows() <= catalog().rows())) {
      doors = EnumSet.allOf(Door.class);
    } else if (isCatalog && store == StoreKind.EMBEDDED) {
      // Cold commands show the peak memory too.
      doors =
          switch (reach) {
            case PAGE -> EnumSet.allOf(Door.class);
            case CHANGE -> EnumSet.of(Door.COLD, Door.REST);
            case WHOLE -> EnumSet.of(Door.COLD);
          };
    } else {
      doors = reach == Reach.PAGE ? EnumSet.of(Door.REST, Door.WEB) : EnumSet.of(Door.REST);
    }
    return doors.stream().filter(door -> door != Door.BESIDE || store.forwards()).toList();
  }

  /** It is warmed with the usual catalogue. */
  private Installation server() throws Exception {
    if (served == null) {
      served = new Installation(lab, store);
      served.serve();
      FigureTable usual = new FigureTable(lab, store, catalog());
      Installation started = served;
      lab.warmUp(() -> syncRound(usual, started));
    }
    return served;
  }

  private static void syncRound(FigureTable sheet, Installation site) throws Exception {
    new SyncJobs(sheet, site, Door.REST).begin();
    site.delete(SyncJobs.CONNECTION);
  }

  private Dataset catalog() {
    return lab.dataset(TableShape.CATALOG);
  }
}
