package dev.rowkeep.app.api;

import dev.rowkeep.app.TestServer;
import java.nio.file.Path;

class EmbeddedApiTest extends ApiContract {
  @Override
  TestServer start(Path in) {
    return TestServer.start(in);
  }
}
