package dev.rowkeep.engine.store;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.sql.Sql;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Brings a store to the current format with the numbered SQL files that both stores share. */
public final class Migrations {
  private static final List<String> FILES =
      List.of(
          "001-tables.sql",
          "002-schedules.sql",
          "003-users.sql",
          "004-views.sql",
          "005-history.sql",
          "006-templates.sql",
          "007-usage.sql");

  private Migrations() {}

  public static int format() {
    return FILES.size();
  }

  /** Applies all that are due in one transaction, so that a failure leaves the store as it was. */
  public static void apply(Store store) {
    if (store.read(Migrations::version) == FILES.size()) {
      return;
    }
    store.change(
        sql -> {
          int version = version(sql);
          if (version > FILES.size()) {
            throw new RowkeepException(
                ErrorCode.STORE,
                "This store has format %d, and this Rowkeep knows formats up to %d."
                    .formatted(version, FILES.size()),
                "Use the newer Rowkeep that wrote it. Nothing was changed.");
          }
          for (String file : FILES.subList(version, FILES.size())) {
            statements(file).forEach(sql::run);
          }
          store.dialect().indexRecords(sql);
          sql.run("UPDATE rowkeep.format SET version = ?", FILES.size());
        });
  }

  private static int version(Sql sql) {
    long present =
        sql.number(
            "SELECT count(*) FROM information_schema.tables"
                + " WHERE table_schema = 'rowkeep' AND table_name = 'format'");
    return present == 0 ? 0 : (int) sql.number("SELECT version FROM rowkeep.format");
  }

  private static List<String> statements(String file) {
    try (InputStream in = Migrations.class.getResourceAsStream(file)) {
      String script = new String(requireNonNull(in, file).readAllBytes(), StandardCharsets.UTF_8);
      return List.of(script.strip().split(";\\R"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
