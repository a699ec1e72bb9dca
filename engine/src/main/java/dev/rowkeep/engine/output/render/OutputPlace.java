package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.files.FileStorage;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Keeps the processes that share a store from scattering its outputs. The first to render leaves an
 * empty file where it keeps them, the store notes its name, and the others must find it too.
 */
public record OutputPlace(Store store, FileStorage storage) {
  private static final String NOTE = "outputs-marker";

  /** Refuses if the store's outputs are somewhere else. */
  public void require() {
    if (!isHere()) {
      store.read(this::requireNoOutputs);
    }
  }

  /** Like {@link #require}, but makes this the place if there is none yet. */
  public void claim() {
    if (!store.workers().areSeveral()
        || store.read(OutputPlace::marker).filter(this::has).isPresent()) {
      return;
    }
    String fresh = "store-" + UUID.randomUUID();
    try {
      storage.write(fresh, out -> {});
      storage.flush(fresh);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    try {
      store.change(
          sql -> {
            requireNoOutputs(sql);
            sql.save("rowkeep.workspace", Map.of("name", NOTE), Map.of("value", fresh));
          });
    } catch (RowkeepException e) {
      if (e.problem().code() == ErrorCode.INVALID_SETTING) {
        storage.delete(List.of(fresh));
      }
      throw e;
    }
  }

  boolean isHere() {
    return !store.workers().areSeveral()
        || store.read(OutputPlace::marker).map(this::has).orElse(true);
  }

  private boolean requireNoOutputs(Sql sql) {
    String made = "SELECT 1 FROM rowkeep.renders WHERE state IN ('done', 'rendering') LIMIT 1";
    Optional<String> missing =
        marker(sql).filter(name -> sql.first(made, row -> true).isPresent() && !has(name));
    if (missing.isPresent()) {
      throw new RowkeepException(
          ErrorCode.INVALID_SETTING,
          "This store's outputs are not in %s, where this process would keep them."
              .formatted(storage.locate("")),
          "Give every process the same %s or the same outputs folder, with all the files copied there. If they are lost, create the empty file %s."
              .formatted(Option.OUTPUTS.variable(), storage.locate(missing.get())));
    }
    return true;
  }

  private static Optional<String> marker(Sql sql) {
    return sql.first(
        "SELECT value FROM rowkeep.workspace WHERE name = ?", row -> row.getString(1), NOTE);
  }

  private boolean has(String name) {
    try {
      storage.size(name);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
