package dev.rowkeep.engine.store.files;

import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;

/** Where files are kept for good, under names such as {@code 7/0/12.mp4}. */
public interface FileStorage {
  /** A kept file. */
  record Entry(String name, Instant savedAt) {}

  /** Replaces what has this name. It may be lost in a power cut until it is flushed. */
  void write(String name, Output.Content content) throws IOException;

  default void flush(String name) throws IOException {}

  /**
   * The file's bytes from that offset on, which lies inside it or is 0.
   *
   * @throws NoSuchFileException if there is none
   */
  InputStream open(String name, long offset) throws IOException;

  /**
   * @throws NoSuchFileException if there is none
   */
  long size(String name) throws IOException;

  List<Entry> list() throws IOException;

  /** Names that no file has are passed over. */
  void delete(List<String> names);

  /** Deletes all whose names start with this and a slash. */
  void deleteFolder(String name);

  /** Where an operator finds it. */
  String locate(String name);
}
