package dev.rowkeep.engine.store.files;

import dev.rowkeep.engine.base.spool.Folders;
import dev.rowkeep.spi.render.Output;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Plain files. */
public record FolderStorage(Path folder) implements FileStorage {
  private static final int DELETING_THREADS = 32;

  @Override
  public void write(String name, Output.Content content) throws IOException {
    try (OutputStream out = create(new File(folder.toFile(), name))) {
      content.writeTo(out);
    }
  }

  @Override
  public void flush(String name) throws IOException {
    try (FileChannel file = FileChannel.open(folder.resolve(name), StandardOpenOption.WRITE)) {
      file.force(true);
    }
  }

  @Override
  public InputStream open(String name, long offset) throws IOException {
    return Channels.newInputStream(Files.newByteChannel(folder.resolve(name)).position(offset));
  }

  @Override
  public long size(String name) throws IOException {
    return Files.size(folder.resolve(name));
  }

  @Override
  public List<Entry> list() throws IOException {
    List<Entry> entries = new ArrayList<>();
    Files.walkFileTree(
        folder,
        EnumSet.of(FileVisitOption.FOLLOW_LINKS),
        Integer.MAX_VALUE,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
            entries.add(new Entry(name, attributes.lastModifiedTime().toInstant()));
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (e instanceof NoSuchFileException) {
              return FileVisitResult.CONTINUE;
            }
            throw e;
          }
        });
    return entries;
  }

  @Override
  public void delete(List<String> names) {
    deleteSideBySide(names.stream().map(folder::resolve).toList());
  }

  @Override
  public void deleteFolder(String name) {
    File[] inside = folder.resolve(name).toFile().listFiles();
    if (inside != null) {
      deleteSideBySide(Stream.of(inside).map(File::toPath).toList());
    }
    Folders.delete(folder.resolve(name));
  }

  @Override
  public String locate(String name) {
    return folder.resolve(name).toString();
  }

  /** Deleting is mostly waiting for the disk, which serves many at once as quickly as one. */
  private static void deleteSideBySide(List<Path> paths) {
    ExecutorService threads = Executors.newFixedThreadPool(DELETING_THREADS);
    try {
      CompletableFuture.allOf(
              paths.stream()
                  .map(path -> CompletableFuture.runAsync(() -> Folders.delete(path), threads))
                  .toArray(CompletableFuture<?>[]::new))
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UncheckedIOException failure ? failure : e;
    } finally {
      threads.shutdown();
    }
  }

  private static OutputStream create(File file) throws IOException {
    try {
      return new FileOutputStream(file);
    } catch (FileNotFoundException firstInItsFolder) {
      Files.createDirectories(file.toPath().getParent());
      return new FileOutputStream(file);
    }
  }
}
