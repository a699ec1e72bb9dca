package dev.rowkeep.engine.base.spool;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * This process's scratch folder. It is locked while in use, so that the next process can tell the
 * folders of killed ones and remove them.
 */
public final class Spool implements AutoCloseable {
  private static final String LOCK_SUFFIX = ".lock";

  /** Closing any channel to a file drops this process's lock on it, so sweeps must skip these. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final Path cache;
  private final Path lockFile;
  private final FileChannel lock;
  private final AtomicLong lastName = new AtomicLong();

  private Spool(Path parent) throws IOException {
    folder = parent.resolve(ProcessHandle.current().pid() + "-" + System.nanoTime());
    lockFile = Path.of(folder + LOCK_SUFFIX);
    cache = parent.resolveSibling("cache");
    HELD.add(lockFile);
    lock = FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    lock.lock();
    Files.createDirectory(folder);
  }

  public static Spool open(Path home) throws IOException {
    Path parent = Files.createDirectories(home.resolve("spool"));
    try (Stream<Path> entries = Files.list(parent)) {
      for (Path entry : entries.filter(Files::isDirectory).toList()) {
        removeIfAbandoned(entry);
      }
    }
    return new Spool(parent);
  }

  private static void removeIfAbandoned(Path folder) throws IOException {
    Path lockFile = Path.of(folder + LOCK_SUFFIX);
    if (HELD.contains(lockFile)) {
      return;
    }
    try (FileChannel channel =
        FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (channel.tryLock() != null) {
        Folders.delete(folder);
        Files.deleteIfExists(lockFile);
      }
    }
  }

  /** A path that nothing uses yet, for a file or a folder. */
  public Path newPath() {
    return folder.resolve(Long.toString(lastName.incrementAndGet()));
  }

  /** Where a table keeps what makes its next sync quicker. The file may be lost at any time. */
  public Path cacheFile(long tableId) {
    return cache.resolve(tableId + ".records");
  }

  /** The same, for a table that is made of several files. */
  public Path cacheFolder(long tableId) {
    return cache.resolve(tableId + ".files");
  }

  /** Hands out paths for one job, and removes them when closed. */
  public Scratch scratch() {
    return new Scratch();
  }

  public Path folder() {
    return folder;
  }

  @Override
  public void close() {
    Folders.delete(folder);
    Folders.delete(lockFile);
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    HELD.remove(lockFile);
  }

  /** The scratch files of one job. */
  public final class Scratch implements Supplier<Path>, AutoCloseable {
    private final List<Path> paths = new ArrayList<>();

    @Override
    public synchronized Path get() {
      Path path = newPath();
      paths.add(path);
      return path;
    }

    public synchronized long bytes() {
      return paths.stream().mapToLong(path -> path.toFile().length()).sum();
    }

    @Override
    public synchronized void close() {
      paths.forEach(Folders::delete);
    }
  }
}
