package dev.rowkeep.engine.sync.run;

import dev.rowkeep.spi.Progress;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What to sync, and how.
 *
 * @param stream null for every stream that is on
 * @param environment where the source's {@code ${VARIABLE}} references are looked up
 */
public record SyncRequest(
    String connection,
    @Nullable String stream,
    Set<Flag> flags,
    Map<String, String> environment,
    Progress progress) {

  /** Ways in which a sync departs from the plain one that a person asks for. */
  public enum Flag {
    /** Write nothing, and report what would happen. */
    DRY_RUN,
    /** Apply what the guard would hold. */
    ACCEPT,
    /** Read from the start and compare every cell. */
    FORCE,
    /** Started by a schedule, so the origin's word that nothing has changed is enough. */
    SCHEDULED,
    /** A round of a continuous run, which reads only the streams that follow the log. */
    CONTINUOUS,
    /** Asked for by a call to the trigger URL. */
    TRIGGERED
  }

  public Run.Cause cause() {
    if (has(Flag.DRY_RUN)) {
      return Run.Cause.PREVIEW;
    }
    if (has(Flag.CONTINUOUS)) {
      return Run.Cause.CONTINUOUS;
    }
    if (has(Flag.TRIGGERED)) {
      return Run.Cause.TRIGGER;
    }
    return has(Flag.SCHEDULED) ? Run.Cause.SCHEDULE : Run.Cause.MANUAL;
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }

  /** Leaves out the environment, which holds secrets. */
  @Override
  public String toString() {
    return "SyncRequest[" + connection + ", " + stream + ", " + flags + "]";
  }
}
