package dev.rowkeep.bench;

/** Where tables are kept, and what a load into such a store is held against. */
enum StoreKind {
  EMBEDDED("the embedded store", "B"),
  POSTGRES("PostgreSQL", "C");

  private final String label;
  private final String baseline;

  StoreKind(String label, String baseline) {
    this.label = label;
    this.baseline = baseline;
  }

  String label() {
    return label;
  }

  /** The name of a bare load's time. */
  String baseline() {
    return baseline;
  }
}
