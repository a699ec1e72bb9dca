package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.base.http.GuardedHttp;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.testkit.RendererContract;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** Runs the renderer contract with the product's own client, which may reach loopback. */
abstract class WithGuardedHttp extends RendererContract {
  private GuardedHttp client;

  @Override
  protected synchronized Http http() {
    if (client == null) {
      client =
          new GuardedHttp(
              Settings.load(
                  Map.of(Option.HOME, folder().toString(), Option.ALLOW_HOSTS, "127.0.0.1"),
                  Map.of()));
    }
    return client;
  }

  @AfterEach
  void closeClient() {
    if (client != null) {
      client.close();
    }
  }

  static void fails(Runnable action, ErrorCode code, String words) {
    assertThatThrownBy(action::run)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            RowkeepException.class, e -> assertThat(e.problem().code()).isEqualTo(code));
  }
}
