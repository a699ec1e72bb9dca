package dev.rowkeep.engine.connection;

import java.nio.file.Path;
import java.util.Map;

/**
 * Where a request comes from: relative paths and {@code ${VARIABLE}} references resolve there.
 *
 * @param isRemote whether it came over HTTP, from someone who has no say over this machine
 */
public record Caller(Path workingFolder, Map<String, String> environment, boolean isRemote) {
  /** Someone at this machine's command line. */
  public Caller(Path workingFolder, Map<String, String> environment) {
    this(workingFolder, environment, false);
  }

  /** Someone calling a server, which has this home folder and environment. */
  public static Caller remote(Path home, Map<String, String> environment) {
    return new Caller(home, environment, true);
  }

  /** Leaves out the environment, which holds secrets. */
  @Override
  public String toString() {
    return "Caller[" + workingFolder + "]";
  }
}
