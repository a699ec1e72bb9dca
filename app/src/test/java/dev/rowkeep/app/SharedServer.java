package dev.rowkeep.app;

import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** The base of test classes that need one server with the usual settings, and an origin for it. */
public abstract class SharedServer {
  protected static TestServer server;
  protected static LoopbackOrigin origin;

  @BeforeAll
  static void startServer(@TempDir Path folder) {
    server = TestServer.start(folder);
    origin = new LoopbackOrigin();
  }

  @AfterAll
  static void stopServer() {
    origin.close();
    server.close();
  }
}
