package dev.rowkeep.engine.manage.user;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What ends by itself as time passes. */
class SessionsTest {
  private static final String PASSWORD = "naïve and much longer than bcrypt's limit ".repeat(3);

  @Test
  void aLockOutAndASessionBothExpire(@TempDir Path home) {
    Clock start = Clock.fixed(Instant.parse("2027-01-01T00:00:00Z"), ZoneOffset.UTC);
    Settings settings = Settings.load(Map.of(Option.HOME, home.toString()), Map.of());
    try (Engine engine = Engine.open(settings, List.of(), List.of(), start, () -> {})) {
      User kim = engine.users().add("kim", PASSWORD, Role.ADMIN);
      Sessions now = engine.sessions();
      for (int i = 0; i < 5; i++) {
        assertThatThrownBy(() -> now.verify("kim", PASSWORD + "!", "a"))
            .hasMessageContaining("do not match");
      }
      assertThatThrownBy(() -> now.verify("kim", PASSWORD, "a")).hasMessageContaining("too many");
      String session = now.open(kim);

      Sessions later = new Sessions(engine.store(), Clock.offset(start, Duration.ofMinutes(15)));
      assertThat(later.verify("kim", PASSWORD.replace("ï", "i\u0308"), "a")).isEqualTo(kim);
      assertThat(later.find(session)).contains(kim);
      assertThat(new Sessions(engine.store(), Clock.offset(start, Sessions.LIFETIME)).find(session))
          .isEmpty();
    }
  }
}
