package dev.rowkeep.engine.render;

import dev.rowkeep.engine.spool.Folders;
import dev.rowkeep.spi.render.Output;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Outputs as plain files. */
record FolderStorage(Path folder) implements OutputStorage {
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
  public InputStream open(String name) throws IOException {
    return Files.newInputStream(folder.resolve(name));
  }

  @Override
  public long size(String name) throws IOException {
    return Files.size(folder.resolve(name));
  }

  @Override
  public void delete(String name) {
    Folders.delete(folder.resolve(name));
  }

  @Override
  public String locate(String name) {
    return folder.resolve(name).toString();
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
