package dev.rowkeep.engine.connection;

import java.nio.file.Path;
import java.util.Map;

/** Where a request comes from: relative paths and {@code ${VARIABLE}} references resolve there. */
public record Caller(Path workingFolder, Map<String, String> environment) {
  /** Leaves out the environment, which holds secrets. */
  @Override
  public String toString() {
    return "Caller[" + workingFolder + "]";
  }
}
