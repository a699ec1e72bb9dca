package dev.rowkeep.engine.render;

import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.InputStream;

/** Where outputs are kept, under names such as {@code 7/0/12.mp4}. */
interface OutputStorage {
  /** Replaces what has this name. It may be lost in a power cut until it is flushed. */
  void write(String name, Output.Content content) throws IOException;

  void flush(String name) throws IOException;

  InputStream open(String name) throws IOException;

  long size(String name) throws IOException;

  /** Deletes one output, or all whose names start with this and a slash. */
  void delete(String name);

  /** Where an operator finds it. */
  String locate(String name);
}
