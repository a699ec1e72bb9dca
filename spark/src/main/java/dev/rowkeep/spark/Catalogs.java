package dev.rowkeep.spark;

import dev.rowkeep.engine.base.secret.Redactor;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.DatabaseAddress;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.BadRequestException;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.jspecify.annotations.Nullable;

/** Opens the Iceberg catalog that the settings name. Spark itself never learns of it. */
final class Catalogs implements AutoCloseable {
  /** A JDBC catalog files its tables under this, so other clients must use the same name. */
  static final String NAME = "rowkeep";

  private static final String OWN_PREFIX = "iceberg.";

  private static final String DELEGATION = "header.X-Iceberg-Access-Delegation";

  private final Settings settings;
  private boolean asksForCredentials = true;
  private @Nullable Catalog catalog;
  private Redactor redactor = Redactor.of(List.of());

  Catalogs(Settings settings) {
    this.settings = settings;
  }

  /**
   * For the first use of a table. A catalog that cannot give credentials for its files refuses a
   * request that asks for them, and the machine's own may do.
   */
  <T> T open(Function<Catalog, T> opener) {
    try {
      return opener.apply(catalog());
    } catch (BadRequestException | ForbiddenException refused) {
      if (!asksForCredentials) {
        throw refused;
      }
      asksForCredentials = false;
      close();
      catalog = null;
      return opener.apply(catalog());
    }
  }

  /** Polaris refuses to delete a table's files by default, which leaves that to its client. */
  void dropWithFiles(TableIdentifier table) {
    try {
      catalog().dropTable(table, true);
    } catch (ForbiddenException purgeRefused) {
      TableOperations last = ((BaseTable) catalog().loadTable(table)).operations();
      TableMetadata files = last.current();
      catalog().dropTable(table, false);
      CatalogUtil.dropTableData(last.io(), files);
    }
  }

  Catalog catalog() {
    if (catalog == null) {
      Map<String, String> properties = properties();
      List<String> secrets = new ArrayList<>();
      properties.forEach(
          (name, value) -> {
            if (name.matches(".*(password|secret|token|credential|key).*")) {
              secrets.add(value);
            }
          });
      redactor = Redactor.of(secrets);
      catalog = CatalogUtil.buildIcebergCatalog(NAME, properties, new Configuration());
    }
    return catalog;
  }

  Redactor redactor() {
    return redactor;
  }

  private Map<String, String> properties() {
    Map<String, String> properties = new HashMap<>();
    String address = settings.text(Option.ICEBERG_CATALOG);
    String warehouse = settings.text(Option.ICEBERG_WAREHOUSE);
    if (address.matches("https?://.*")) {
      properties.put("type", "rest");
      properties.put("uri", address);
      properties.put("token", settings.text(Option.ICEBERG_TOKEN));
      if (asksForCredentials && settings.text(Option.S3_ACCESS_KEY).isEmpty()) {
        properties.put(DELEGATION, "vended-credentials");
      }
    } else {
      addJdbc(address, properties);
      warehouse = warehouse.contains("://") ? warehouse : "file:" + inHome(warehouse, "warehouse");
      properties.put("io-impl", "org.apache.iceberg.io.ResolvingFileIO");
    }
    properties.put("warehouse", warehouse);
    String endpoint = settings.text(Option.S3_ENDPOINT);
    properties.put("s3.endpoint", endpoint);
    properties.put("s3.path-style-access", Boolean.toString(!endpoint.isEmpty()));
    properties.put("s3.access-key-id", settings.text(Option.S3_ACCESS_KEY));
    properties.put("s3.secret-access-key", settings.text(Option.S3_SECRET_KEY));
    properties.put("client.region", settings.text(Option.S3_REGION));
    properties.values().removeIf(String::isEmpty);
    OwnProperties.startingWith(OWN_PREFIX, settings)
        .forEach((name, value) -> properties.put(name.substring(OWN_PREFIX.length()), value));
    return properties;
  }

  private void addJdbc(String address, Map<String, String> properties) {
    properties.put("type", "jdbc");
    if (address.isEmpty() || address.startsWith("sqlite:")) {
      properties.put(
          "uri", "jdbc:sqlite:" + inHome(address.replaceFirst("^sqlite:", ""), "iceberg.db"));
    } else if (address.matches("(?i)postgres(ql)?://.*")) {
      DatabaseAddress database = DatabaseAddress.parse(address);
      properties.put("uri", database.jdbcUrl());
      database
          .properties()
          .forEach((name, value) -> properties.put("jdbc." + name, value.toString()));
    } else {
      throw new RowkeepException(
          ErrorCode.INVALID_SETTING,
          Option.ICEBERG_CATALOG.variable() + " is not an address that Rowkeep knows.",
          "Set it to a REST catalog's https://… address, to postgresql://…, or to sqlite:PATH.");
    }
  }

  private Path inHome(String path, String standard) {
    return settings.home().resolve(path.isEmpty() ? standard : path);
  }

  @Override
  public void close() {
    try {
      if (catalog instanceof java.io.Closeable open) {
        open.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
