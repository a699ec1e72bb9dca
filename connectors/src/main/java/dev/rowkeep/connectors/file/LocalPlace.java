package dev.rowkeep.connectors.file;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.FilePlace;
import dev.rowkeep.spi.RowkeepException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The files of this machine. */
final class LocalPlace implements FilePlace {
  @Override
  public Optional<Entry> find(String path) {
    try {
      BasicFileAttributes found = Files.readAttributes(Path.of(path), BasicFileAttributes.class);
      if (found.isDirectory()) {
        return Optional.of(Entry.folder(path));
      }
      if (found.isRegularFile() && !Files.isReadable(Path.of(path))) {
        throw unreadable(path, "may not be read", "Let the user that runs Rowkeep read it.");
      }
      if (!found.isRegularFile()) {
        throw unreadable(
            path, "is not an ordinary file", "Put a saved file in its place, or remove it.");
      }
      return Optional.of(file(path, found));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw unreadable(
          path, "cannot be reached", "Check the path and the permissions of its folders.");
    }
  }

  private static Entry file(String path, BasicFileAttributes found) {
    return Entry.file(
        path,
        found.size(),
        found.lastModifiedTime().toInstant(),
        Objects.toString(found.fileKey(), ""));
  }

  @Override
  public List<Entry> list(String folder, Predicate<String> isWanted) {
    Path top = Path.of(folder);
    if (Files.notExists(top)) {
      throw unreadable(
          top.toString(), "does not exist", "Check the path; a web address starts with https://.");
    }
    Walk walk = new Walk(folder, isWanted);
    try {
      Files.walkFileTree(top, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, walk);
    } catch (IOException e) {
      throw unreadable(
          top.toString(),
          "cannot be listed in full, for " + e.getMessage() + " cannot be read",
          "Let the user that runs Rowkeep read it and the folders in it.");
    }
    return walk.files;
  }

  @Override
  public void fetch(Entry file, Path target) {
    requireReadable(file);
    try {
      Files.copy(Path.of(file.path()), target, StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      requireReadable(file);
      // The fault is then most likely with the room for its copy.
      throw new UncheckedIOException(e);
    }
  }

  private void requireReadable(Entry file) {
    if (find(file.path()).isEmpty()) {
      throw unreadable(
          file.path(), "has vanished, or is a link to nothing", "Sync again once it is back.");
    }
  }

  @Override
  public String describe(String path) {
    return path;
  }

  @Override
  public Duration quietTime() {
    return Duration.ofMillis(250);
  }

  @Override
  public Optional<Path> onThisMachine(String path) {
    return Optional.of(Path.of(path));
  }

  private static RowkeepException unreadable(String path, String why, String fix) {
    return new RowkeepException(ErrorCode.FILE_UNREADABLE, path + " " + why + ".", fix);
  }

  private static final class Walk extends SimpleFileVisitor<Path> {
    private final String folder;
    private final Predicate<String> isWanted;
    private final List<Entry> files = new ArrayList<>();

    Walk(String folder, Predicate<String> isWanted) {
      this.folder = folder;
      this.isWanted = isWanted;
    }

    private String below(Path path) {
      String whole = path.toString().replace(File.separatorChar, '/');
      return whole.substring(Math.min(folder.length(), whole.length()));
    }

    @Override
    public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes found) {
      return below(inner).isEmpty() || isWanted.test(below(inner) + "/")
          ? FileVisitResult.CONTINUE
          : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path path, BasicFileAttributes found) {
      String name = below(path);
      if (isWanted.test(name)) {
        files.add(file(folder + name, found));
      }
      return FileVisitResult.CONTINUE;
    }

    /** A file that went between two looks may have been renamed to one that was not seen. */
    @Override
    public FileVisitResult visitFileFailed(Path path, IOException e) throws IOException {
      String name = below(path);
      if (e instanceof FileSystemLoopException
          || !(name.isEmpty() || isWanted.test(Files.isDirectory(path) ? name + "/" : name))) {
        return FileVisitResult.CONTINUE;
      }
      throw e;
    }
  }
}
