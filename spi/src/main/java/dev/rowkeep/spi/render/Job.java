package dev.rowkeep.spi.render;

import dev.rowkeep.spi.Progress;
import java.nio.file.Path;
import java.util.Map;

/** One row to render. */
public interface Job {
  /** Unique to this render and the same on each attempt: letters, digits and underscores. */
  String id();

  /** The template's name. */
  String template();

  /** The row's permanent id. */
  long row();

  /** Each variable's text as the origin spelled it; an empty cell is empty text. */
  Map<String, String> values();

  /** Whether a variable has a {@link Blueprint.Type}, so that its value is JSON, or empty. */
  default boolean isTyped(String variable) {
    return false;
  }

  /** What an earlier attempt last gave to {@link #remember}, or empty. */
  String remembered();

  /** Saves a note for later attempts. It is durable once this returns. */
  void remember(String note);

  /** A folder of this job's own, removed once its output is stored. */
  Path folder();

  /** Throws once the work must stop. */
  Progress progress();
}
