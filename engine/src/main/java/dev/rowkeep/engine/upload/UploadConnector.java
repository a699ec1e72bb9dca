package dev.rowkeep.engine.upload;

import dev.rowkeep.engine.config.Settings;
import dev.rowkeep.engine.text.Words;
import dev.rowkeep.spi.Connector;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.Source;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SourceContext;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a file that was uploaded. Its address is {@code upload:ID/NAME}; only the id is a path. */
public final class UploadConnector implements Connector {
  public static final String KIND = "upload";
  private static final Pattern ADDRESS = Pattern.compile("upload:([0-9a-f]{16})/([^/]+)");

  private final Path folder;

  public UploadConnector(Settings settings) {
    this.folder = folderIn(settings);
  }

  static Path folderIn(Settings settings) {
    return settings.home().resolve("uploads");
  }

  static Optional<String> idIn(String address) {
    return Optional.of(ADDRESS.matcher(address))
        .filter(Matcher::matches)
        .map(found -> found.group(1));
  }

  @Override
  public String kind() {
    return KIND;
  }

  @Override
  public boolean accepts(SourceConfig config) {
    return idIn(config.address()).isPresent();
  }

  @Override
  public List<Setting> settings() {
    return List.of();
  }

  @Override
  public boolean reachesThisMachine(SourceConfig config) {
    return false;
  }

  @Override
  public Source open(SourceConfig config, SourceContext context) {
    Path path = folder.resolve(idIn(config.address()).orElseThrow());
    String name = config.address().substring(config.address().indexOf('/') + 1);
    return new Source() {
      @Override
      public List<StreamInfo> discover() {
        return context.streamsIn(new SpooledFile(existing(path, name), name, null, false));
      }

      @Override
      public ReadResult read(ReadRequest request, Sink sink) {
        try {
          // What the sink is given becomes the run's own, and the upload may be replaced meanwhile.
          sink.file(
              new SpooledFile(
                  Files.copy(existing(path, name), context.newSpoolFile()), name, null, false));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        return ReadResult.DONE;
      }
    };
  }

  private static Path existing(Path path, String name) {
    if (!Files.isRegularFile(path)) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE,
          "The uploaded file %s is no longer there.".formatted(Words.quote(name)),
          "Upload it again.");
    }
    return path;
  }
}
