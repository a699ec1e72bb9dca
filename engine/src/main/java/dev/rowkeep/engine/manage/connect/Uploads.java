package dev.rowkeep.engine.manage.connect;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Attachment;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.Connection;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.files.FileStorage;
import dev.rowkeep.engine.store.files.FolderStorage;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Files that people send in place of naming a path. One is kept while a connection reads it, and
 * for a day if none does.
 */
public final class Uploads implements Attachment {
  private static final Duration UNUSED_FOR = Duration.ofDays(1);
  private static final int NAME_LENGTH = 150;
  private static final Set<ErrorCode> UNREADABLE =
      Set.of(ErrorCode.BAD_FORMAT, ErrorCode.EMPTY_REPLY, ErrorCode.WEB_PAGE, ErrorCode.TOO_LARGE);

  private final Store store;
  private final FileStorage storage;
  private final Supplier<Connections> connections;
  private final Supplier<Previews> previews;

  /** {@code source} is the address to preview or connect. */
  public record Upload(String source, long bytes) {}

  public Uploads(
      Store store,
      FileStorage storage,
      Supplier<Connections> connections,
      Supplier<Previews> previews) {
    this.previews = previews;
    this.store = store;
    this.storage = storage;
    this.connections = connections;
  }

  /** Reads the stream to its end, and leaves it open. */
  public Upload save(String fileName, InputStream content) {
    String id = HexFormat.of().toHexDigits(new SecureRandom().nextLong());
    try {

      if (storage instanceof FolderStorage local) {
        Folders.createPrivate(local.folder());
      }
      deleteAbandoned();
      storage.write(id, content::transferTo);
      storage.flush(id);
      return new Upload("upload:%s/%s".formatted(id, plainName(fileName)), storage.size(id));
    } catch (IOException e) {
      storage.delete(List.of(id));
      throw new UncheckedIOException(e);
    }
  }

  /** Gives a connection a new version of its uploaded file, which its next sync reads. */
  public Upload replace(String name, String fileName, InputStream content, Caller caller) {
    return replace(name, fileName, content, null, caller);
  }

  /**
   * The same for someone who can be asked.
   *
   * @param encoding of this file, if it is not UTF-8; with "" such a file is refused unless the
   *     earlier one had an encoding
   */
  public Upload replace(
      String name, String fileName, InputStream content, @Nullable String encoding, Caller caller) {
    Connection before = store.read(sql -> ConnectionRecords.get(sql, name));
    if (!before.kind().equals(UploadConnector.KIND)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s does not read an uploaded file.".formatted(Words.quote(name)),
          "Change its source, or make a new connection from the file.");
    }
    Upload upload = save(fileName, content);
    try {
      Map<String, String> settings = settingsFor(before, upload, encoding, caller);
      connections
          .get()
          .edit(
              name,
              Connections.Edit.NONE.withAddress(upload.source()).withSettings(settings),
              caller);
    } catch (RowkeepException e) {
      deleteIfUnused(upload.source());
      throw e;
    }
    // A run that has begun may not have taken its copy of the old file yet.
    return store.exclusively(
        before.id(),
        () -> {
          removed(before);
          return upload;
        });
  }

  /**
   * Refuses a file that no setting would make readable, since the good one is deleted next. An
   * encoding was chosen for the earlier file, so it goes unless this one is not UTF-8 either.
   */
  private Map<String, String> settingsFor(
      Connection connection, Upload upload, @Nullable String encoding, Caller caller) {
    Map<String, String> noEncoding = Map.of(ReadContext.ENCODING, "");
    try {
      previews.get().test(connection.name(), new SourceConfig(upload.source(), noEncoding), caller);
    } catch (RowkeepException e) {
      if (e.problem().code() == ErrorCode.BAD_ENCODING) {
        if (encoding != null && !encoding.isEmpty()) {
          return Map.of(ReadContext.ENCODING, encoding);
        }
        if (encoding != null && !connection.source().settings().containsKey(ReadContext.ENCODING)) {
          throw e;
        }
        return Map.of();
      }
      if (UNREADABLE.contains(e.problem().code()) && e.problem().remedies().isEmpty()) {
        throw e;
      }
    }
    return noEncoding;
  }

  @Override
  public List<String> describe(Sql sql, Connection connection, Collection<Table> tables) {
    return connection.kind().equals(UploadConnector.KIND)
        ? List.of("the uploaded file")
        : List.of();
  }

  @Override
  public void remove(Sql sql, Connection connection, Collection<Table> tables) {}

  @Override
  public void removed(Connection connection) {
    deleteIfUnused(connection.source().address());
  }

  private void deleteIfUnused(String address) {
    UploadConnector.idIn(address)
        .filter(id -> !inUse().contains(id))
        .ifPresent(id -> storage.delete(List.of(id)));
  }

  private void deleteAbandoned() throws IOException {
    Set<String> inUse = inUse();
    Instant limit = Instant.now().minus(UNUSED_FOR);
    storage.delete(
        storage.list().stream()
            .filter(file -> !inUse.contains(file.name()) && file.savedAt().isBefore(limit))
            .map(FileStorage.Entry::name)
            .toList());
  }

  private Set<String> inUse() {
    return store.read(ConnectionRecords::all).stream()
        .flatMap(connection -> UploadConnector.idIn(connection.source().address()).stream())
        .collect(Collectors.toSet());
  }

  /** The name's end, whose extension hints at the format, with nothing special to an address. */
  private static String plainName(String fileName) {
    String name =
        fileName.substring(Math.max(fileName.lastIndexOf('/'), fileName.lastIndexOf('\\')) + 1);
    name =
        name.substring(Math.max(0, name.length() - NAME_LENGTH))
            .replaceAll("[^\\p{L}\\p{M}\\p{N} ._(),+&-]", "_")
            .strip();
    return name.isEmpty() ? "file" : name;
  }
}
