package dev.rowkeep.bench;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.bench.Dataset.Version;
import dev.rowkeep.bench.TimedJob.Reach;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Takes the connection "t" through a dataset's versions, by one interface. */
final class SyncJobs {
  static final String UNCHANGED = "unchanged";
  static final String CONNECTION = "/api/connections/t";
  static final String TABLE = "/api/tables/t/data";
  static final String PAGE = "/connections/t/tables/t__data";

  private final FigureTable sheet;
  private final Dataset data;
  private final Installation site;
  private final Door door;
  private final Map<Version, Long> runs = new EnumMap<>(Version.class);
  private final Map<Version, Double> peaks = new EnumMap<>(Version.class);

  SyncJobs(FigureTable sheet, Installation site, Door door) {
    this.sheet = sheet;
    this.data = sheet.data();
    this.site = site;
    this.door = door;
  }

  /** The run that brought a version. */
  long run(Version version) {
    return requireNonNull(runs.get(version));
  }

  /** The megabytes that a cold command took for each version. */
  Map<Version, Double> peaks() {
    return peaks;
  }

  /** The first load, a change of 1%, and a sync that finds nothing new. */
  void begin() throws Exception {
    List<String> add =
        new ArrayList<>(
            List.of("add", "t", site.place(data.file(Version.FIRST)), "--every=manual", "--json"));
    data.shape().key().forEach(column -> add.add("--key=" + column));
    if (!door.isCommand()) {
      // Only the command line may name a file on the server.
      add.add("--no-sync");
      site.run(add);
    }
    reach(Version.FIRST, sync(Version.FIRST.label(), Reach.CHANGE).cli(each -> each.run(add)));
    reach(Version.SOME_CHANGED, sync(Version.SOME_CHANGED.label(), Reach.CHANGE));
    sheet.once(
        sync(UNCHANGED, Reach.CHANGE),
        site,
        door,
        (any, answer) -> answer.json().at("/streams/0/outcome").asText().equals(UNCHANGED));
  }

  void undo() throws Exception {
    long run = run(Version.SOME_CHANGED);
    TimedJob job =
        new TimedJob("undo of the 1%", Reach.CHANGE, sheet.store().baseline())
            .cli("undo", "t", "--json")
            .through(Door.REST, each -> each.post(TABLE + "/undo", "{}"))
            .through(Door.WEB, each -> each.post(PAGE + "/history/" + run + "/undo", ""));
    sheet.once(
        job,
        site,
        door,
        (any, answer) -> {
          JsonNode undo = (door == Door.WEB ? lastRun() : answer).json();
          JsonNode result = undo.at("/streams/0");
          return undo.path("cause").asText().equals("undo")
              && result.path("rows").asLong() == data.rows()
              && result.path("updated").asLong() + result.path("returned").asLong()
                  >= data.fates().edited().cardinality();
        });
  }

  /** After {@link #undo}, the syncs that touch every row. */
  void finish() throws Exception {
    site.place(data.file(Version.SOME_CHANGED));
    TimedJob again = sync("", Reach.CHANGE);
    data.check(Version.SOME_CHANGED, again.way(door).orElseThrow().go(site).json());
    for (Version version : List.of(Version.SHUFFLED, Version.ALL_CHANGED)) {
      reach(version, sync(version.label(), Reach.WHOLE));
    }
  }

  private void reach(Version version, TimedJob job) throws Exception {
    site.place(data.file(version));
    sheet.once(
        job,
        site,
        door,
        (any, answer) -> {
          data.check(version, answer.json());
          runs.put(version, answer.json().path("run").asLong());
          return true;
        });
    if (door == Door.COLD) {
      peaks.put(version, site.peakMegabytes());
    }
  }

  /** Without a key, changing every row loses them all, which the guard would hold. */
  private TimedJob sync(String name, Reach reach) {
    boolean accept = name.equals(Version.ALL_CHANGED.label()) && data.shape().key().isEmpty();
    return new TimedJob(name, reach, sheet.store().baseline())
        .cli(
            Stream.of("sync", "t", "--json", "--accept")
                .limit(accept ? 4 : 3)
                .toArray(String[]::new))
        .through(Door.REST, each -> each.post(CONNECTION + "/sync?wait=true&accept=" + accept, ""))
        .through(
            Door.WEB,
            each -> {
              each.post("/connections/t/sync?how=" + (accept ? "accept" : ""), "");
              return lastRun();
            });
  }

  /** Waits for it to end. */
  private Printed lastRun() throws IOException, InterruptedException {
    JsonNode going = site.get(CONNECTION + "/progress").json().at("/progress/run");
    JsonNode run =
        going.isNumber() ? going : site.get(CONNECTION + "/runs?limit=1").json().at("/0/run");
    return site.get("/api/runs/" + run.asLong() + "?wait=true");
  }
}
