package dev.rowkeep.app.capture;

import dev.rowkeep.testkit.MySqlServer;
import dev.rowkeep.testkit.PostgresServer;
import dev.rowkeep.testkit.TestDatabase;
import java.io.IOException;

/** A new database on a real server that can be restarted. */
record Server(TestDatabase database, Action shutDown, Action crash, Action start) {
  interface Action {
    void run() throws IOException;
  }

  static Server postgres() {
    PostgresServer server = PostgresServer.own();
    TestDatabase database = server.newDatabase();
    Action crash =
        () -> {
          // Its commits are not flushed, and the tables at least must survive.
          database.run("CHECKPOINT");
          server.crash();
        };
    return new Server(database, server::shutDown, crash, server::start);
  }

  static Server mySql(MySqlServer.Maker maker) {
    MySqlServer server = MySqlServer.shared(maker);
    return new Server(server.newDatabase(), server::shutDown, server::crash, server::start);
  }

  boolean isPostgres() {
    return database.address().startsWith("postgres");
  }
}
