package dev.rowkeep.app.external;

import static dev.rowkeep.app.external.ScriptedProgram.say;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.app.TestServer;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.StreamEdit;
import dev.rowkeep.engine.manage.connect.Connections;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Only the operator names programs. */
class RemoteCallerTest extends ProgramTest {
  @Test
  void aRemoteCallerCanUseADefinedConnectorAndNameNoProgram() {
    program.on("discover", say("{`streams`: [{`stream`: `a`, `schema`: {}}]}"));
    cli.ok("connector", "add", "tap", program.address("singer"));
    cli.ok("add", "own", program.address("singer"), "--no-sync");
    program.write("calls", "");

    try (TestServer server = TestServer.start(folder)) {
      Connections connections = server.engine().connections();
      Caller remote = Caller.remote(cli.home(), Map.of());
      for (String address :
          List.of(
              program.address("singer"), program.address("airbyte"), program.address("SINGER"))) {
        assertRefused(() -> connections.add(addition(address), remote, null), ErrorCode.FORBIDDEN);
      }
      assertRefused(
          () -> connections.add(addition("connector:../connectors/tap"), remote, null),
          ErrorCode.INVALID_ARGUMENT);
      assertRefused(
          () -> connections.edit("own", edit(null, Map.of("config", "{}")), remote),
          ErrorCode.FORBIDDEN);
      assertThat(program.text("calls")).isEmpty();

      connections.add(addition("connector:tap"), remote, null);
      assertThat(program.text("calls")).startsWith("discover");
      assertRefused(
          () -> connections.edit("c", edit(program.address("singer"), Map.of()), remote),
          ErrorCode.FORBIDDEN);
    }
  }

  private static Connections.Addition addition(String address) {
    return new Connections.Addition(
        "c", new SourceConfig(address, Map.of()), "manual", StreamEdit.NONE);
  }

  private static Connections.Edit edit(@Nullable String address, Map<String, String> settings) {
    return Connections.Edit.NONE.withAddress(address).withSettings(settings);
  }

  private static void assertRefused(Runnable attempt, ErrorCode code) {
    assertThatThrownBy(attempt::run)
        .isInstanceOfSatisfying(
            RowkeepException.class, e -> assertThat(e.problem().code()).isEqualTo(code));
  }
}
