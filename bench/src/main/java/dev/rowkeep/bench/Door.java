package dev.rowkeep.bench;

/** An interface through which people use Rowkeep. */
enum Door {
  COLD("Cold CLI"),
  BESIDE("CLI beside a server"),
  REST("REST"),
  WEB("Web page");

  private final String label;

  Door(String label) {
    this.label = label;
  }

  String label() {
    return label;
  }

  boolean isCommand() {
    return this == COLD || this == BESIDE;
  }
}
