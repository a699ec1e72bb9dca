package dev.rowkeep.bench;

import java.util.concurrent.TimeUnit;

/** The resident memory of the real 'rowkeep serve' when it is idle. */
final class ServerSuite {
  private static final int IDLE_MEGABYTES = 250;

  private ServerSuite() {}

  static void memory(Lab lab) throws Exception {
    FigureTable sheet = new FigureTable(lab, StoreKind.EMBEDDED, lab.dataset(TableShape.CATALOG));
    try (Installation site = new Installation(lab, StoreKind.EMBEDDED)) {
      site.serve();
      site.get("/api/connections");
      lab.report("idle after start", site.residentMegabytes(), "MB", IDLE_MEGABYTES);
      new SyncJobs(sheet, site, Door.REST).begin();
      site.post("/api/sql", "{\"query\": \"SELECT count(DISTINCT sku) FROM views.t__data\"}");
      site.get(SyncJobs.TABLE + "/export?format=xlsx&limit=50000");
      site.get(SyncJobs.PAGE + "?q=nothing");
      int rest = lab.scaled(30);
      TimeUnit.SECONDS.sleep(rest);
      lab.report(
          "idle %d s after work".formatted(rest), site.residentMegabytes(), "MB", IDLE_MEGABYTES);
    }
  }
}
