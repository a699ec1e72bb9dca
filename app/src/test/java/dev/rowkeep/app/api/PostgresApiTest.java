package dev.rowkeep.app.api;

import dev.rowkeep.app.TestServer;
import java.nio.file.Path;

class PostgresApiTest extends ApiContract {
  @Override
  TestServer start(Path in) {
    return TestServer.onPostgres(in);
  }
}
