package dev.rowkeep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.bench.TimedJob.Reach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** A file template over a table's cheapest 100 rows: counting what is due, and rendering it. */
final class RenderJobs {
  private static final String API = "/api/templates/cards";
  private static final String PAGE = SyncJobs.PAGE + "/templates/cards";
  private static final String BARE = "selecting and writing them";

  private RenderJobs() {}

  static void run(
      Lab lab,
      FigureTable sheet,
      BareTable bare,
      Installation site,
      Function<Reach, List<Door>> doors)
      throws Exception {
    String rule =
        "price <= "
            + bare.list(
                    "SELECT CAST(price AS DECIMAL(10, 2)) FROM t ORDER BY t.price LIMIT 1 OFFSET 99")
                .get(0);
    Path folder = lab.newFolder();
    int due = sheet.bare(BARE, () -> write(bare.list("SELECT name FROM t WHERE " + rule), folder));
    Path card = Files.writeString(folder.resolve("card.html"), "<h1>{{name}}</h1><b>{{price}}</b>");
    site.run(List.of("template", "add", "cards", "t", "--file=" + card, "--where=" + rule));
    sheet.each(
        new TimedJob("counting Render N", Reach.PAGE, BARE)
            .cli("template", "show", "cards", "--json")
            .rest(API + "/standing")
            .web(PAGE),
        site,
        doors.apply(Reach.PAGE),
        (door, answer) ->
            door == Door.WEB
                ? answer.lists(List.of("Render " + due))
                : answer.json().findPath("due").asLong() == due);
    sheet.each(
        new TimedJob("rendering 100 rows", Reach.CHANGE, BARE)
            .cli("render", "cards", "--again", "--json")
            .through(Door.REST, each -> batch(each, API + "/batches", "{\"rows\": \"all\"}"))
            .through(Door.WEB, each -> batch(each, PAGE + "/render?rows=all", "")),
        site,
        doors.apply(Reach.CHANGE),
        (door, answer) -> answer.json().findPath("rendered").asLong() == due);
  }

  private static int write(List<String> names, Path folder) throws IOException {
    Path batch = Files.createTempDirectory(folder, "");
    for (int i = 0; i < names.size(); i++) {
      Files.writeString(batch.resolve(i + ".html"), "<h1>" + names.get(i) + "</h1>");
    }
    return names.size();
  }

  /** Starts a batch, and gives the list of batches once it has ended. */
  private static Printed batch(Installation site, String path, String body) throws Exception {
    site.post(path, body);
    while (true) {
      Printed batches = site.get(API + "/batches");
      JsonNode newest = batches.json().path(0);
      if (newest.path("endedAt").isTextual() || !newest.path("problem").isNull()) {
        return batches;
      }
      Thread.sleep(10);
    }
  }
}
