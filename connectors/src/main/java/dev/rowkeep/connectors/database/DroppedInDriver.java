package dev.rowkeep.connectors.database;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Connects through whichever jar in the drivers folder takes a {@code jdbc:} address. */
final class DroppedInDriver {
  /**
   * Drivers have options that run scripts and load classes, under names that cannot be foreseen.
   */
  private static final Set<String> SAFE_OPTIONS =
      Set.of(
          """
          user password database databasename db schema currentschema catalog warehouse role
          encrypt ssl sslmode trustservercertificate hostnameincertificate instancename
          applicationintent applicationname logintimeout ifexists description address protocol
          host port connect_data service_name sid server"""
              .split("\\s"));

  private static final Pattern OPTION = Pattern.compile("([^;?&:(),/=]*+)=");
  private static final Pattern PASSWORD =
      Pattern.compile("(?i)password=([^;&]+)|//[^:/]*:(.+)@|:[^:/]+/([^/].*)@");

  /** A driver's native library can be loaded only once, so loaders are kept. */
  private static final Map<List<Path>, ClassLoader> LOADERS = new ConcurrentHashMap<>();

  private final SourceConfig config;
  private final Path folder;
  private final String kind;

  DroppedInDriver(SourceConfig config, Path folder) {
    this.config = config;
    this.folder = folder;
    kind = config.address().replaceFirst("(?s)^jdbc:([\\w-]*).*", "$1");
    boolean safe =
        OPTION
            .matcher(config.address())
            .results()
            .allMatch(
                name -> SAFE_OPTIONS.contains(name.group(1).strip().toLowerCase(Locale.ROOT)));
    if (!safe) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The address has a driver option that Rowkeep does not take from addresses.",
          "Move it to %s, and give a password as a setting of its own. An address may hold: %s."
              .formatted(optionsFile(), String.join(", ", new TreeSet<>(SAFE_OPTIONS))));
    }
  }

  String label() {
    return "the " + kind + " database";
  }

  List<String> secrets() {
    List<String> secrets = new ArrayList<>(List.of(config.address()));
    config.get(DatabaseSettings.PASSWORD.name()).ifPresent(secrets::add);
    PASSWORD
        .matcher(config.address())
        .results()
        .flatMap(found -> Stream.of(found.group(1), found.group(2), found.group(3)))
        .filter(Objects::nonNull)
        .forEach(secrets::add);
    return secrets;
  }

  Connection connect() throws SQLException {
    try {
      Properties properties = new Properties();
      if (Files.exists(optionsFile())) {
        properties.load(new java.io.StringReader(Files.readString(optionsFile())));
      }
      properties.putAll(DatabaseSettings.login(config));
      ClassLoader loader = LOADERS.computeIfAbsent(jars(), DroppedInDriver::loader);
      for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
        if (driver.acceptsURL(config.address())) {
          return driver.connect(config.address(), properties);
        }
      }
    } catch (IOException | ServiceConfigurationError | LinkageError e) {
      throw new RowkeepException(
          ErrorCode.INVALID_SETTING,
          "The drivers in %s cannot be loaded: %s".formatted(folder, e),
          "Use a driver built for Java 17 or earlier, with the jars that it needs beside it.",
          e);
    }
    throw new RowkeepException(
        ErrorCode.NOT_FOUND,
        "No driver in %s takes jdbc:%s addresses.".formatted(folder, kind),
        "Put the database's JDBC driver, a .jar file, in that folder.");
  }

  private Path optionsFile() {
    return folder.resolve(kind + ".properties");
  }

  private List<Path> jars() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }

  /** Rowkeep's own drivers stay out of reach: an address could make DuckDB open any file. */
  private static ClassLoader loader(List<Path> jars) {
    URL[] urls = new URL[jars.size()];
    try {
      for (int i = 0; i < urls.length; i++) {
        urls[i] = jars.get(i).toUri().toURL();
      }
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
    return new URLClassLoader(urls, ClassLoader.getPlatformClassLoader());
  }
}
