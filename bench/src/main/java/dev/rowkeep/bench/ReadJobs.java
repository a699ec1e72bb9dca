package dev.rowkeep.bench;

import static dev.rowkeep.bench.SyncJobs.CONNECTION;
import static dev.rowkeep.bench.SyncJobs.PAGE;
import static dev.rowkeep.bench.SyncJobs.TABLE;
import static java.util.stream.Collectors.joining;

import dev.rowkeep.bench.Dataset.Version;
import dev.rowkeep.bench.TimedJob.Reach;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What people do with a synced table, each through all the interfaces of one installation. */
final class ReadJobs {
  private static final String WORD = "kettle";
  private static final String EXPORT = "export";
  private static final int PAGE_SIZE = 50;

  /** A published page is asked for in sizes from this up, so that none comes from the cache. */
  private static final int SMALLEST_PAGE = 20;

  private final FigureTable sheet;
  private final Dataset data;
  private final BareTable bare;
  private final Installation site;
  private final Function<Reach, List<Door>> doors;
  private final long digitSum;
  private int visits;

  ReadJobs(FigureTable sheet, BareTable bare, Installation site, Function<Reach, List<Door>> doors)
      throws IOException {
    this.sheet = sheet;
    this.data = sheet.data();
    this.bare = bare;
    this.site = site;
    this.doors = doors;
    digitSum = Printed.digitSum(data.file(Version.FIRST));
  }

  /** The table holds the second version. */
  void history(long first, long second) throws Exception {
    Dataset.Fates fates = data.fates();
    int edited = fates.edited().cardinality();
    long changes =
        (data.shape().key().isEmpty() ? 2L : 1L) * edited
            + fates.removed().cardinality()
            + fates.afterNew().cardinality();
    int row = fates.edited().previousSetBit(data.rows());
    page("a page", "", 0);
    time(
        new TimedJob("a run's changes", Reach.PAGE, "a page")
            .cli("changes", "t", "" + second, "--json")
            .rest(TABLE + "/runs/" + second + "/changes?limit=" + PAGE_SIZE)
            .web(PAGE + "/history/" + second),
        (door, answer) -> answer.counts(changes));
    time(
        new TimedJob("a row's timeline", Reach.PAGE, "a page")
            .cli("history", "t", "--id=" + (row + 1), "--json")
            .rest(TABLE + "/rows/" + (row + 1) + "/history")
            .web(PAGE + "/rows/" + (row + 1) + "/history"),
        (door, answer) -> answer.lists(List.of(data.shape().price(row))));
    export(
        new TimedJob("export as of the first run", Reach.WHOLE, EXPORT)
            .cli("rows", "t", "--format=csv", "--as-of=" + first)
            .rest(TABLE + "/export?format=csv&asOf=" + first));
  }

  /** The table holds the first version, as the bare one does. */
  void rows() throws Exception {
    time(
        new TimedJob("status", Reach.PAGE, "a page")
            .cli("status", "t", "--json")
            .rest(CONNECTION)
            .web("/connections/t"),
        (door, answer) ->
            door == Door.WEB
                ? answer.lists(List.of(Words.number(data.rows())))
                : answer.json().path("rows").asLong() == data.rows());
    time(
        grid("first page", "a page", "").cli("rows", "t", "--format=json", "--limit=" + PAGE_SIZE),
        (door, answer) -> answer.lists(prices(0)));
    int skipped = data.rows() / PAGE_SIZE / 2;
    page("that page", "", skipped * PAGE_SIZE);
    time(
        grid("middle page", "that page", "page=" + (skipped + 1)),
        (door, answer) -> answer.lists(prices(skipped * PAGE_SIZE)));
    sortsAndSearch("", this::grid);
    String sum = "SELECT CAST(sum(CAST(price AS DECIMAL(10, 2))) AS VARCHAR) FROM ";
    List<String> total = sheet.bare("that sum", () -> bare.list(sum + "t"));
    time(
        new TimedJob("SQL that sums a column", Reach.PAGE, "that sum")
            .cli("sql", sum + "views.t__data", "--format=json")
            .through(
                Door.REST,
                each -> each.post("/api/sql", Json.write(Map.of("query", sum + "views.t__data")))),
        (door, answer) -> answer.lists(total));
    export(
        new TimedJob("export as CSV", Reach.WHOLE, EXPORT)
            .cli("rows", "t", "--format=csv")
            .rest(TABLE + "/export?format=csv"));
  }

  /** Each interface publishes a page of its own; that of REST is then visited. */
  void publishing() throws Exception {
    String columns =
        IntStream.rangeClosed(1, bare.width())
            .mapToObj(number -> "&column=" + number)
            .collect(joining());
    time(
        new TimedJob("publish", Reach.CHANGE, "a page")
            .cli("publish", "t", "--as=cli", "--json")
            .through(Door.REST, each -> each.post(TABLE + "/publish", "{\"slug\": \"t\"}"))
            .through(
                Door.WEB,
                each -> each.post(PAGE + "/new-view", "action=publish&slug=web" + columns)),
        (door, answer) ->
            door == Door.WEB
                ? site.get("/p/web.json").counts(data.rows())
                : answer.json().path("rows").asLong() == data.rows());
    if (!doors.apply(Reach.PAGE).contains(Door.REST)) {
      return;
    }
    site.get("/p/t.json");
    site.get("/p/t");
    time(
        new TimedJob("published: a repeated page", Reach.PAGE, "a page")
            .rest("/p/t.json")
            .web("/p/t"),
        (door, answer) -> answer.lists(prices(0).subList(0, SMALLEST_PAGE)));
    sortsAndSearch(
        "published: ",
        (name, baseline, query) ->
            new TimedJob(name, Reach.PAGE, baseline)
                .through(Door.REST, each -> each.get("/p/t.json?" + uncached(query)))
                .through(Door.WEB, each -> each.get("/p/t?" + uncached(query))));
    export(new TimedJob("published: download", Reach.WHOLE, EXPORT).rest("/p/t.csv"));
  }

  private interface Pages {
    TimedJob of(String name, String baseline, String query);
  }

  private void sortsAndSearch(String prefix, Pages pages) throws Exception {
    List<String> dearest = page("number sort", "ORDER BY t.price DESC", 0);
    time(
        pages.of(prefix + "sorted by a number", "number sort", "sort=-price"),
        (door, answer) -> answer.lists(dearest.subList(0, SMALLEST_PAGE)));
    String byName = "SELECT name, * FROM t ORDER BY lower(t.name) LIMIT " + PAGE_SIZE;
    List<String> names = sheet.bare("text sort", () -> bare.list(byName));
    time(
        pages.of(prefix + "sorted by text", "text sort", "sort=name"),
        (door, answer) -> answer.lists(names.subList(0, SMALLEST_PAGE)));
    String holding =
        bare.textColumns().stream()
            .map(column -> "%s ILIKE '%%%s%%'".formatted(Sql.name(column), WORD))
            .collect(joining(" OR ", "SELECT count(*) FROM t WHERE ", ""));
    long found = sheet.bare("search", () -> bare.number(holding));
    time(
        pages.of(prefix + "searched", "search", "q=" + WORD),
        (door, answer) -> answer.counts(found));
  }

  private TimedJob grid(String name, String baseline, String query) {
    return new TimedJob(name, Reach.PAGE, baseline)
        .rest(TABLE + "/rows?limit=" + PAGE_SIZE + "&" + query)
        .web(PAGE + "?" + query);
  }

  private String uncached(String query) {
    return query + "&size=" + (PAGE_SIZE - visits++ % (PAGE_SIZE - SMALLEST_PAGE));
  }

  /** Times a page of the bare table, and gives its prices. */
  private List<String> page(String baseline, String order, int skipped) throws Exception {
    String query =
        "SELECT CAST(price AS DECIMAL(10, 2)), * FROM t %s LIMIT %d OFFSET %d"
            .formatted(order, PAGE_SIZE, skipped);
    return sheet.bare(baseline, () -> bare.list(query));
  }

  private List<String> prices(int first) {
    return IntStream.range(first, first + PAGE_SIZE).mapToObj(data.shape()::price).toList();
  }

  private void export(TimedJob job) {
    time(job, (door, answer) -> Printed.digitSum(answer.body()) == digitSum);
  }

  private void time(TimedJob job, TimedJob.Check check) {
    sheet.each(job, site, doors.apply(job.reach()), check);
  }
}
