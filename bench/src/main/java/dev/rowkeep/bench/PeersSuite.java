package dev.rowkeep.bench;

import dev.rowkeep.bench.Dataset.Version;
import dev.rowkeep.engine.base.spool.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Cold commands against sqlite-utils and pgloader on the same files, each timed once. */
final class PeersSuite {
  private PeersSuite() {}

  static void run(Lab lab) {
    for (TableShape shape : lab.choices().shapes) {
      Dataset data = lab.dataset(shape);
      for (StoreKind store : lab.choices().stores) {
        lab.attempt(data.label() + ", " + peer(store), () -> compare(lab, store, data));
      }
    }
  }

  private static String peer(StoreKind store) {
    return store == StoreKind.EMBEDDED ? "sqlite-utils" : "pgloader";
  }

  private static void compare(Lab lab, StoreKind store, Dataset data) throws Exception {
    FigureTable sheet = new FigureTable(lab, store, data);
    try (Installation cold = new Installation(lab, store)) {
      new SyncJobs(sheet, cold, Door.COLD).begin();
    }
    Path folder = lab.newFolder();
    if (store == StoreKind.POSTGRES) {
      pgloader(lab, sheet, folder);
      return;
    }
    sqliteUtils(lab, sheet, folder, Version.FIRST);
    if (data.shape() == TableShape.CATALOG) {
      sqliteUtils(lab, sheet, folder, Version.SOME_CHANGED);
    }
    Folders.delete(folder);
  }

  /** It takes a key of one column only, and brings a table up to date by replacing every row. */
  private static void sqliteUtils(Lab lab, FigureTable sheet, Path folder, Version version)
      throws Exception {
    Dataset data = sheet.data();
    Path database = folder.resolve("peer.db");
    List<String> command =
        new ArrayList<>(
            List.of(
                "sqlite-utils", "insert", database.toString(), "t", data.file(version).toString()));
    command.addAll(List.of("--csv", "--detect-types", "--silent"));
    if (data.shape().key().size() == 1) {
      command.addAll(List.of("--replace", "--pk", data.shape().key().get(0)));
    }
    String name = sheet.key("peer's " + version.label());
    lab.time(name, () -> Lab.exec(command.toArray(String[]::new)));
    long added = version == Version.FIRST ? 0 : data.fates().afterNew().cardinality();
    try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite:" + database);
        Statement statement = sqlite.createStatement();
        ResultSet count = statement.executeQuery("SELECT count(*) FROM t")) {
      Lab.expect(count.next() && count.getLong(1) == data.rows() + added, name, "rows are missing");
    }
    report(lab, sheet, version, name, 0);
  }

  private static void pgloader(Lab lab, FigureTable sheet, Path folder) throws Exception {
    Dataset data = sheet.data();
    try (BareTable target = new BareTable(lab, StoreKind.POSTGRES, data)) {
      Path script =
          Files.writeString(
              folder.resolve("peer.load"),
              """
              LOAD CSV FROM '%s' INTO %s TARGET TABLE t WITH skip header = 1,
                fields optionally enclosed by '"', fields escaped by double-quote, fields terminated by ',';"""
                  .formatted(data.file(Version.FIRST), target.address()));
      String name = sheet.key("pgloader");
      lab.time(
          name,
          () ->
              Lab.exec("pgloader", "--quiet", "--root-dir", folder.toString(), script.toString()));
      report(
          lab, sheet, Version.FIRST, name, data.rows() - target.number("SELECT count(*) FROM t"));
    }
  }

  private static void report(Lab lab, FigureTable sheet, Version version, String name, long lost) {
    Lab.expect(lost == 0, name, lost + " rows are missing");
    lab.report(
        sheet.data().shape().label() + ", " + version.label(),
        sheet.seconds(version.label(), Door.COLD).orElseThrow(),
        peer(sheet.store()),
        lab.seconds(name),
        version == Version.FIRST ? 0.5 : 0.2);
  }
}
