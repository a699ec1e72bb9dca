package dev.rowkeep.engine.read.staging;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A spool file: one line to skip, then rows of {@code width} cells in PostgreSQL's CSV. */
public record Segment(Path path, int width) {
  /** Opens it for writing. DuckDB takes the first line end it sees, even in quotes, as the kind. */
  public OutputStream create() {
    try {
      OutputStream out = Files.newOutputStream(path);
      out.write(new byte[] {'-', '\n'});
      return out;
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }
}
