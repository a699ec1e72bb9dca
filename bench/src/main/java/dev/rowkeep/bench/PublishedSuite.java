package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.view.PageEdit;
import dev.rowkeep.engine.output.view.PageLook;
import dev.rowkeep.engine.output.view.ViewEdit;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Published pages under wrk, and against Datasette on the same rows. Both must be on the path. */
final class PublishedSuite {
  private static final int CLIENTS = 64;
  private static final int WARM_UP_PAGES = 100;
  private static final int REPEATS = 3;
  private static final String STATIC_FILE = "/assets/htmx.js";
  private static final List<String> TEXT_COLUMNS =
      List.of("sku", "name", "category", "zip", "image_url", "description");

  /** Nine requests in ten are for three pages; the tenth is one of 600 sorts and searches. */
  private static final String MIX =
      """
      local usual = {"/p/t", "/p/t.json", "/p/t?page=2"}
      local asked = {"sort=price", "sort=-name", "sort=released", "q=kettle", "q=oak", "f.stock=%3E4000"}
      request = function()
        if math.random(10) > 1 then return wrk.format("GET", usual[math.random(#usual)]) end
        return wrk.format("GET", "/p/t?" .. asked[math.random(#asked)] .. "&page=" .. math.random(100))
      end
      """;

  private PublishedSuite() {}

  static void speed(Lab lab) throws Exception {
    try (ServedCatalog served = publish(lab)) {
      for (int page = 1; page <= WARM_UP_PAGES; page++) {
        ServedCatalog.fetch(served.url("/p/t.json?page=" + page));
      }
      repeatedPage(lab, served);
      againstDatasette(lab, served);
    }
  }

  static void load(Lab lab) throws Exception {
    try (ServedCatalog served = publish(lab)) {
      Path script = Files.writeString(lab.newFolder().resolve("mix.lua"), MIX);
      int seconds = lab.scaled(60);
      StringBuilder report = new StringBuilder();
      int syncs =
          served.whileSyncing(
              () ->
                  report.append(
                      wrk(seconds, "--timeout", "30s", "-s", script.toString(), served.url("/"))));

      lab.report(
          "requests from %d clients in %d s".formatted(CLIENTS, seconds),
          figure(report, "(\\d+) requests in"),
          "replies",
          0);
      lab.report("syncs meanwhile", syncs, "syncs", 0);
      lab.line(
          "errors and time-outs",
          Words.number((long) errors(report)),
          "",
          "",
          errors(report) == 0 ? "none, met" : "none, **missed**");
      for (String share : List.of("50%", "99%")) {
        lab.line(
            share + " of replies took under",
            report
                .toString()
                .replaceFirst("(?s).*\\n\\s*" + share + "\\s*([\\d.]+)(\\w+).*", "$1 $2"),
            "",
            "",
            "");
      }
    }
  }

  private static ServedCatalog publish(Lab lab) throws IOException {
    ServedCatalog served = new ServedCatalog(lab, "");
    served.engine().views().publishTable("t", ViewEdit.NONE, PageEdit.at("t"));
    return served;
  }

  private static void repeatedPage(Lab lab, ServedCatalog served) throws Exception {
    int fileSize = ServedCatalog.fetch(served.url(STATIC_FILE)).length();
    int usualSize = ServedCatalog.fetch(served.url("/p/t")).length();
    String page = served.url("/p/t?size=" + PageLook.USUAL.pageSize() * fileSize / usualSize);
    for (int warmUp = 0; warmUp < 2; warmUp++) {
      rate(page);
      rate(served.url(STATIC_FILE));
    }
    double pages = rate(page);
    double files = rate(served.url(STATIC_FILE));
    lab.line(
        "a repeated page, %d kB".formatted(ServedCatalog.fetch(page).length() / 1000),
        Words.number(Math.round(pages)) + "/s",
        "a static file, %d kB: %s/s".formatted(fileSize / 1000, Words.number(Math.round(files))),
        String.format(Locale.ROOT, "%.2f", pages / files),
        "≥ 0.5, " + (pages >= files / 2 ? "met" : "**missed**"));
  }

  private static double rate(String url) throws Exception {
    String report = wrk(2, url);
    if (errors(report) > 0) {
      throw new IllegalStateException(report);
    }
    return figure(report, "Requests/sec:\\s*([\\d.]+)");
  }

  private static void againstDatasette(Lab lab, ServedCatalog served) throws Exception {
    Path file = lab.newFolder().resolve("catalog.db");
    copyToSqlite(served, file);
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Process datasette =
        new ProcessBuilder(
                "datasette",
                "-i",
                file.toString(),
                "-h",
                "127.0.0.1",
                "-p",
                "" + port,
                "--setting",
                "sql_time_limit_ms",
                "30000",
                "--setting",
                "facet_time_limit_ms",
                "30000",
                "--setting",
                "suggest_facets",
                "off")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      String theirs = "http://127.0.0.1:%d/catalog/t.json?_size=50&".formatted(port);
      awaitAnswer(datasette, theirs);
      String anyCell =
          TEXT_COLUMNS.stream()
              .map(column -> column + "+like+'%25kettle%25'")
              .collect(joining("+or+"));
      compare(lab, served, "sort by a number", "sort=price", theirs + "_sort=price");
      compare(lab, served, "sort by text", "sort=-name", theirs + "_sort_desc=name");
      compare(
          lab, served, "search in one column", "f.name=kettle", theirs + "name__contains=kettle");
      compare(lab, served, "search in all columns", "q=kettle", theirs + "_where=" + anyCell);
      served.engine().views().edit("t", ViewEdit.NONE.withFacets(List.of("category", "active")));
      compare(
          lab,
          served,
          "search with two facets",
          "q=kettle",
          theirs + "_facet=category&_facet=active&_where=" + anyCell);
    } finally {
      datasette.destroy();
    }
  }

  /** Each round asks for the next page, so that none comes from the cache. */
  private static void compare(
      Lab lab, ServedCatalog served, String name, String ours, String theirs) throws Exception {

    String baseline = "Datasette's " + name;
    for (int page = 1; page <= REPEATS * lab.choices().rounds; page++) {
      String url = served.url("/p/t.json?" + ours + "&page=" + page);
      JsonNode our = Json.read(lab.timed(name, () -> ServedCatalog.fetch(url)), JsonNode.class);
      JsonNode their =
          Json.read(lab.timed(baseline, () -> ServedCatalog.fetch(theirs)), JsonNode.class);
      Lab.expect(
          our.path("total").asLong() == their.path("filtered_table_rows_count").asLong()
              && our.path("rows").size() == PageLook.USUAL.pageSize(),
          name,
          our);
    }
    lab.report(name, lab.seconds(name), "Datasette", lab.seconds(baseline), 0.5);
  }

  private static void copyToSqlite(ServedCatalog served, Path file) throws SQLException {
    try (java.sql.Connection sqlite = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = sqlite.createStatement()) {
      statement.execute(
          "CREATE TABLE t (sku TEXT, name TEXT, category TEXT, price REAL, stock INTEGER, active TEXT, released TEXT,"
              + " updated_at TEXT, zip TEXT, barcode INTEGER, image_url TEXT, description TEXT)");
      sqlite.setAutoCommit(false);
      try (PreparedStatement insert =
          sqlite.prepareStatement("INSERT INTO t VALUES (?" + ", ?".repeat(11) + ")")) {
        Sql.Visitor copy =
            row -> {
              for (int i = 1; i <= 12; i++) {
                insert.setString(i, row.getString(i));
              }
              insert.executeUpdate();
            };
        served
            .engine()
            .store()
            .read(sql -> sql.each("SELECT CAST(COLUMNS(*) AS VARCHAR) FROM views.t", copy));
      }
      sqlite.commit();
    }
  }

  private static void awaitAnswer(Process server, String url) throws Exception {
    while (server.isAlive()) {
      try {
        ServedCatalog.fetch(url);
        return;
      } catch (java.net.ConnectException notYet) {
        Thread.sleep(100);
      }
    }
    throw new IllegalStateException("Datasette exited with " + server.exitValue());
  }

  private static String wrk(int seconds, String... more) throws Exception {
    List<String> command =
        new ArrayList<>(List.of("wrk", "--latency", "-t1", "-c" + CLIENTS, "-d" + seconds + "s"));
    command.addAll(List.of(more));
    Process wrk = new ProcessBuilder(command).redirectErrorStream(true).start();
    String report = new String(wrk.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    Lab.check(wrk, "wrk");
    return report;
  }

  private static double errors(CharSequence report) {
    return figure(report, "(?:connect|read|write|timeout|3xx responses:) (\\d+)");
  }

  /** The sum of what a pattern's group finds. */
  private static double figure(CharSequence report, String pattern) {
    return Pattern.compile(pattern)
        .matcher(report)
        .results()
        .mapToDouble(found -> Double.parseDouble(found.group(1)))
        .sum();
  }
}
