package dev.rowkeep.spi;

/**
 * Something about a read that may make its sync wait for a person. A table's first sync never
 * waits, so a first read that is wrong must throw.
 *
 * @param id what a stream remembers it by, once it has been accepted
 * @param text for people
 * @param deletions for a restriction, a mark that changes when rows are really deleted
 */
public record Notice(Kind kind, String id, String text, String deletions) {
  /** When the sync waits. */
  public enum Kind {
    /** Once, if it changes rows of a table that is older than the rule. */
    NEW_RULE,
    /** Whenever it changes the table. */
    DOUBT,
    /** When rows are gone, if the restriction is new or the origin has deleted nothing. */
    RESTRICTION
  }

  /**
   * A rule that format 7 of the store did not know made this read differ from what it was then.
   *
   * @param id never to be changed, such as {@code totals-lines}
   * @param rule a clause, such as "totals lines are left out"
   */
  public static Notice newRule(String id, String rule) {
    return new Notice(Kind.NEW_RULE, id, rule, "");
  }

  /** {@code reason} is a clause that follows "This sync is held, because". */
  public static Notice hold(String reason) {
    return new Notice(Kind.DOUBT, "", reason, "");
  }

  /**
   * The origin shows this reader only some rows.
   *
   * @param id changes when the rules for what it shows do
   * @param name such as "row-level security"
   */
  public static Notice restriction(String id, String name, String deletions) {
    return new Notice(Kind.RESTRICTION, id, name, deletions);
  }
}
