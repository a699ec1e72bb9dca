package dev.rowkeep.engine.sync.plan;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * One reason to hold a plan.
 *
 * @param kind an approval of one plan covers another only for objections of the same kinds
 * @param reason a clause that follows "because"
 */
public record Objection(String kind, String reason) {
  /** Rows or cells are lost, which an approval measures by itself. */
  public static final String LOSS = "loss";

  /** One that an approval covers only word for word. */
  static Objection exactly(String reason) {
    return new Objection(reason, reason);
  }

  static Objection loss(String harm) {
    return new Objection(LOSS, "it would " + harm);
  }

  public static String sentence(List<Objection> all) {
    return all.stream()
        .map(Objection::reason)
        .collect(joining(", and because ", "The guard holds this sync, because ", "."));
  }
}
