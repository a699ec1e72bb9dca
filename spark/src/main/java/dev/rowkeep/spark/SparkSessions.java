package dev.rowkeep.spark;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.sync.iceberg.Lakes;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Starts Spark. Its configuration, which its pages show, holds no credential of Rowkeep's. */
final class SparkSessions implements AutoCloseable {
  private final Settings settings;
  private final Path scratchFolder;
  private volatile @Nullable SparkSession own;

  SparkSessions(Settings settings, Path scratchFolder) {
    this.settings = settings;
    this.scratchFolder = scratchFolder;
  }

  /** The process's session. One that was there already is used, and left running. */
  SparkSession spark() {
    if (SparkSession.getDefaultSession().isEmpty()) {
      own = SparkSession.builder().config(configuration()).getOrCreate();
    }
    SparkSession spark = SparkSession.getDefaultSession().get();
    // Results depend on these, so they are not the operator's to change.
    spark.conf().set("spark.sql.session.timeZone", "UTC");
    spark.conf().set("spark.sql.ansi.enabled", true);
    spark.conf().set("spark.sql.catalog." + DraftCatalog.NAME, DraftCatalog.class.getName());
    return spark;
  }

  private SparkConf configuration() {
    String master = settings.text(Option.SPARK_MASTER);
    SparkConf conf =
        new SparkConf()
            .setMaster(master)
            .setAppName("Rowkeep")
            .set("spark.ui.enabled", "false")
            .set("spark.ui.showConsoleProgress", "false")
            .set("spark.sql.autoBroadcastJoinThreshold", "32m")
            .set("spark.sql.requireAllClusterKeysForCoPartition", "false");
    if (Lakes.isLocal(settings)) {
      conf.set("spark.driver.host", "127.0.0.1").set("spark.local.dir", scratchFolder.toString());
    } else {
      conf.setJars(ownJars());
    }
    OwnProperties.startingWith("spark.", settings).forEach(conf::set);
    return conf;
  }

  private static String[] ownJars() {
    try (Stream<Path> jars =
        Files.list(
            Path.of(SparkSessions.class.getProtectionDomain().getCodeSource().getLocation().toURI())
                .getParent())) {
      return jars.map(jar -> jar.toUri().toString()).toArray(String[]::new);
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    SparkSession started = own;
    if (started != null) {
      started.stop();
    }
  }
}
