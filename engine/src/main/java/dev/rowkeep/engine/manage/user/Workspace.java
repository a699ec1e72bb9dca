package dev.rowkeep.engine.manage.user;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.util.Map;

/**
 * What the people who use this Rowkeep have said about it, as opposed to the operator's settings.
 */
public final class Workspace {
  private static final int LONGEST_GOAL = 2000;

  private final Store store;

  public Workspace(Store store) {
    this.store = store;
  }

  /** What they want the data for; empty if they have not said. */
  public String goal() {
    return store
        .read(
            sql ->
                sql.first(
                    "SELECT value FROM rowkeep.workspace WHERE name = 'goal'",
                    row -> row.getString(1)))
        .orElse("");
  }

  public void setGoal(String goal) {
    String checked = checkedGoal(goal);
    store.change(
        sql -> sql.save("rowkeep.workspace", Map.of("name", "goal"), Map.of("value", checked)));
  }

  /** The goal as it would be kept. */
  public static String checkedGoal(String goal) {
    String text = goal.replace("\r\n", "\n").replace("\0", "").strip();
    if (text.length() > LONGEST_GOAL) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "The goal is longer than %s.".formatted(Words.count(LONGEST_GOAL, "character")),
          "A sentence or two is enough.");
    }
    return text;
  }
}
