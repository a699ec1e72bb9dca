package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.files.FileStorage;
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
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a file that was uploaded. Its address is {@code upload:ID/NAME}; only the id is a path. */
public final class UploadConnector implements Connector {
  public static final String KIND = "upload";
  private static final Pattern ADDRESS = Pattern.compile("upload:([0-9a-f]{16})/([^/]+)");

  private final FileStorage storage;

  public UploadConnector(FileStorage storage) {
    this.storage = storage;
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
    String id = idIn(config.address()).orElseThrow();
    String name = config.address().substring(config.address().indexOf('/') + 1);
    return new Source() {
      private @Nullable SpooledFile copy;

      @Override
      public List<StreamInfo> discover() {
        return context.streamsIn(file());
      }

      @Override
      public ReadResult read(ReadRequest request, Sink sink) {
        sink.file(file());
        return ReadResult.DONE;
      }

      /** The run's own copy, since the upload may be replaced meanwhile. */
      private SpooledFile file() {
        if (copy == null) {
          copy = new SpooledFile(fetch(id, name, context.newSpoolFile()), name, null, false);
        }
        return copy;
      }
    };
  }

  private Path fetch(String id, String name, Path target) {
    try (InputStream content = storage.open(id, 0)) {
      Files.copy(content, target);
      return target;
    } catch (NoSuchFileException e) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE,
          "The uploaded file %s is no longer there.".formatted(Words.quote(name)),
          "Upload it again.",
          e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
