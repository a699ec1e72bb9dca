package dev.rowkeep.spi;

/**
 * How a form asks for a source's address or one of its settings, in the words of its users.
 *
 * @param label empty for an address that has nothing to fill in
 * @param help where to find the value
 * @param example shown in the empty field
 */
public record Prompt(String label, String help, String example) {
  /** What the address goes by, among the names of settings. */
  public static final String ADDRESS = "address";
}
