package dev.rowkeep.engine.manage.backup;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.engine.store.files.FileStorage;
import dev.rowkeep.engine.store.files.FolderStorage;
import dev.rowkeep.engine.store.files.KeptFiles;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** The zip file that a backup is: written whole or not at all, and checked as it is read. */
final class BackupZip {
  private BackupZip() {}

  static void pack(Path folder, KeptFiles files, Path file) throws IOException {
    // A temporary file is private to its owner from the start.
    Path draft =
        Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), "rowkeep", ".part");
    try {
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE);
          ZipOutputStream zip =
              new ZipOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)))) {
        zip.setLevel(Deflater.NO_COMPRESSION);
        add(zip, "", new FolderStorage(folder));
        for (Map.Entry<String, FileStorage> kept : files.all().entrySet()) {
          add(zip, kept.getKey() + "/", kept.getValue());
        }
        zip.finish();
        zip.flush();
        channel.force(true);
      }
      Files.move(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void add(ZipOutputStream zip, String prefix, FileStorage storage)
      throws IOException {
    for (FileStorage.Entry entry : storage.list()) {
      InputStream content;
      try {
        content = storage.open(entry.name(), 0);
      } catch (NoSuchFileException deletedByARunningServer) {
        continue;
      }
      try (content) {
        zip.putNextEntry(new ZipEntry(prefix + entry.name()));
        content.transferTo(zip);
      }
    }
  }

  static void unpack(Path file, Path folder) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new RowkeepException(
          ErrorCode.FILE_UNREADABLE, "There is no file %s.".formatted(file), "Check the path.");
    }
    try (ZipFile zip = new ZipFile(file.toFile())) {
      for (ZipEntry entry : zip.stream().filter(each -> !each.isDirectory()).toList()) {
        Path target = folder.resolve(entry.getName()).normalize();
        if (!target.startsWith(folder.normalize())) {
          throw notABackup(file);
        }
        Files.createDirectories(requireNonNull(target.getParent()));
        try (CheckedInputStream content =
            new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
          Files.copy(content, target);
          if (content.getChecksum().getValue() != entry.getCrc()) {
            throw notABackup(file);
          }
        }
      }
    } catch (ZipException e) {
      throw notABackup(file);
    }
  }

  static RowkeepException notABackup(Path file) {
    return new RowkeepException(
        ErrorCode.BAD_FORMAT,
        file + " is not a Rowkeep backup, or is damaged. Nothing was restored.",
        "Give a backup as Rowkeep wrote it.");
  }
}
