package dev.rowkeep.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.fixture.Workbench;
import dev.rowkeep.engine.manage.connect.Removals;
import dev.rowkeep.spi.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A REST catalog with the defaults of Polaris. */
class PolarisTest {
  private static final String TABLE = "t__data";

  @TempDir Path catalogHome;
  @TempDir Path home;
  private PlainIceberg iceberg;
  private RestCatalog rest;
  private Map<String, String> variables;

  @BeforeEach
  void serve() throws IOException {
    iceberg = PlainIceberg.inHome(catalogHome);
    rest = new RestCatalog(iceberg.catalog(), "token");
    variables = Map.of("ROWKEEP_ICEBERG_CATALOG", rest.address(), "ROWKEEP_ICEBERG_TOKEN", "token");
  }

  @AfterEach
  void stop() {
    rest.close();
    iceberg.close();
  }

  @Test
  void credentialsAreAskedForUnlessThereAreOwnOrNoneToBeHad() {
    assertThat(accessToFiles("")).containsEntry("s3.session-token", "vended");
    assertThat(accessToFiles("own-key")).doesNotContainKey("s3.session-token");

    rest.stopVending();
    assertThat(accessToFiles("")).doesNotContainKey("s3.session-token");
  }

  @Test
  void aRefusedPurgeStillRemovesTheTableAndItsFiles() throws IOException {
    try (LakeBench bench = LakeBench.inProcess(home, variables, lake -> lake)) {
      Path file = LakeBench.write(home.resolve("rows.csv"), "id,v\n1,a\n");
      bench.connect(file, Map.of(), Workbench.choose(Mode.APPEND, null));
      assertThat(bench.counts()).startsWith(1L);
      assertThat(dataFiles()).isPositive();

      bench.engine.removals().remove("t", Removals.Tables.DROP);
    }
    assertThat(iceberg.has(TABLE)).isFalse();
    assertThat(dataFiles()).isZero();
  }

  private Map<String, String> accessToFiles(String ownKey) {
    Settings settings =
        Settings.load(
            Map.of(Option.HOME, home.toString(), Option.S3_ACCESS_KEY, ownKey), variables);
    try (Catalogs catalogs = new Catalogs(settings)) {
      return catalogs.open(catalog -> new IcebergTable(catalog, TABLE)).io().properties();
    }
  }

  private long dataFiles() throws IOException {
    try (Stream<Path> files = Files.walk(catalogHome)) {
      return files.filter(file -> file.toString().endsWith(".parquet")).count();
    }
  }
}
