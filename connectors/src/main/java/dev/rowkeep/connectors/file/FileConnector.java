package dev.rowkeep.connectors.file;

import dev.rowkeep.connectors.web.Urls;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Files on this machine. It accepts any address, so it comes last among the connectors. */
public final class FileConnector implements Connector {
  private static final Pattern OTHER_SCHEME = Pattern.compile("(?s)([a-zA-Z][\\w+.-]+)://.*");

  @Override
  public String kind() {
    return "file";
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return true;
  }

  @Override
  public List<Setting> settings() {
    return List.of();
  }

  @Override
  public SourceConfig anchor(SourceConfig config, Path workingFolder) {
    return config.address().startsWith("${")
        ? config
        : new SourceConfig(locate(config.address(), workingFolder).toString(), config.settings());
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    Path path = locate(config.address(), Path.of(""));
    String slashed = path.toString().replace(File.separatorChar, '/');
    return new FileSource(new LocalPlace(), slashed, config, context);
  }

  /** The absolute path that a typed path or a {@code file://} address means. */
  public static Path locate(String address, Path workingFolder) {
    String path = address;
    Matcher scheme = OTHER_SCHEME.matcher(address);
    if (address.startsWith("file://")) {
      path = Urls.decode(address.replaceFirst("^file://(localhost)?", ""));
    } else if (address.startsWith("~/")) {
      path = System.getProperty("user.home") + address.substring(1);
    } else if (scheme.matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Rowkeep cannot read %s:// addresses.".formatted(scheme.group(1)),
          "Give a file's path, an https:// address or a database address.");
    }
    try {
      return workingFolder.resolve(path).toAbsolutePath().normalize();
    } catch (InvalidPathException e) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The source is not a valid path: " + e.getReason() + ".",
          "Check its spelling; a name with accents needs a UTF-8 locale, such as LANG=C.UTF-8.");
    }
  }
}
