package dev.rowkeep.engine.store.files;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.spool.Spool;
import dev.rowkeep.engine.store.Store;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says where uploads and outputs are kept. Nothing is set up until it is asked for. */
public final class KeptFiles implements AutoCloseable {
  private final Settings settings;
  private final Store store;
  private final Spool spool;
  private @Nullable S3Storage bucket;

  public KeptFiles(Settings settings, Store store, Spool spool) {
    this.settings = settings;
    this.store = store;
    this.spool = spool;
  }

  public FileStorage uploads() {
    return store.workers().areSeveral()
        ? new StoreStorage(store)
        : new FolderStorage(settings.home().resolve("uploads"));
  }

  public synchronized FileStorage outputs() {
    if (settings.text(Option.OUTPUTS).isEmpty()) {
      return new FolderStorage(settings.home().resolve("outputs"));
    }
    if (bucket == null) {
      bucket = new S3Storage(settings, spool);
    }
    return bucket;
  }

  /** What a backup holds besides the store, by the name of its folder there. */
  public Map<String, FileStorage> all() {
    return Map.of("uploads", uploads(), "outputs", outputs());
  }

  public static void copy(FileStorage from, FileStorage to) throws IOException {
    for (FileStorage.Entry entry : from.list()) {
      try (InputStream content = from.open(entry.name(), 0)) {
        to.write(entry.name(), content::transferTo);
      }
    }
  }

  @Override
  public synchronized void close() {
    if (bucket != null) {
      bucket.close();
    }
  }
}
