package dev.rowkeep.bench;

import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;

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

  /** The address of a new store, which is empty text for the embedded one. */
  String open() {
    return this == EMBEDDED ? "" : PostgresServer.shared().newDatabase().address();
  }

  static void drop(String address) {
    if (!address.isEmpty()) {
      PostgresServer.shared().drop(new TestDatabase(address));
    }
  }

  /** Whether a running server carries out commands. Otherwise they are all cold. */
  boolean forwards() {
    return this == EMBEDDED;
  }

  String label() {
    return label;
  }

  /** The name of a bare load's time. */
  String baseline() {
    return baseline;
  }
}
