package dev.rowkeep.engine.base.plugin;

import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.stream.Stream;

/** Loads the connectors in the jars of the home folder's "plugins" folder. */
public final class Plugins {
  private Plugins() {}

  /** The plugins' connectors and then the others, since the last of those accepts any address. */
  public static List<Connector> before(List<Connector> others, Path home) {
    Path folder = home.resolve("plugins");
    if (!Files.isDirectory(folder)) {
      return others;
    }
    Set<String> kinds = new HashSet<>();
    others.forEach(connector -> kinds.add(connector.kind()));
    List<Connector> all = new ArrayList<>();
    for (Path jar : jarsIn(folder)) {
      for (Connector connector : load(jar)) {
        if (!kinds.add(connector.kind())) {
          throw unusable(jar, "another connector has the kind '" + connector.kind() + "'");
        }
        all.add(connector);
      }
    }
    all.addAll(others);
    return all;
  }

  private static List<Path> jarsIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches("[^.].*\\.jar"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Connector> load(Path jar) {
    List<Connector> found = new ArrayList<>();
    try {
      ClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, new OnlyTheSpi());
      ServiceLoader.load(Connector.class, loader).forEach(found::add);
    } catch (IOException | ServiceConfigurationError | LinkageError e) {
      throw unusable(jar, e.toString());
    }
    if (found.isEmpty()) {
      throw unusable(jar, "it has no META-INF/services/" + Connector.class.getName());
    }
    return found;
  }

  private static RowkeepException unusable(Path jar, String reason) {
    return new RowkeepException(
        ErrorCode.INVALID_SETTING,
        "The plugin %s cannot be used: %s.".formatted(jar, reason),
        "Take it out, or build it for Java 17 as one jar that holds its libraries.");
  }

  /** Hides Rowkeep's libraries, so that a plugin can bring other versions of them. */
  private static final class OnlyTheSpi extends ClassLoader {
    OnlyTheSpi() {
      super(ClassLoader.getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      return name.startsWith(Connector.class.getPackageName() + ".")
          ? Connector.class.getClassLoader().loadClass(name)
          : super.findClass(name);
    }
  }
}
