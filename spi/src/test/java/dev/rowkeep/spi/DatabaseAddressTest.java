package dev.rowkeep.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseAddressTest {
  @ParameterizedTest
  @ValueSource(strings = {"p@ss", "a/b?c#d", "100%", "a+b c", "x:y@z/w", "12/ab", "$1\\", "é東"})
  void passwordsArriveAsTypedOrEscaped(String password) {
    String escaped =
        java.net.URLEncoder.encode(password, StandardCharsets.UTF_8).replace("+", "%20");
    for (String written : List.of(password, escaped)) {
      DatabaseAddress address =
          DatabaseAddress.parse("postgres://ann:" + written + "@db.test/shop?sslmode=require");
      assertThat(address.jdbcUrl()).isEqualTo("jdbc:postgresql://db.test:5432/shop");
      assertThat(address.properties())
          .isEqualTo(Map.of("user", "ann", "password", password, "sslmode", "require"));
    }
  }

  @Test
  void anAtSignInAnOptionIsNotTheEndOfAPassword() {
    DatabaseAddress address = DatabaseAddress.parse("mysql://[::1]:3307/my%20db?user=ann@corp");
    assertThat(address.jdbcUrl()).isEqualTo("jdbc:mariadb://[::1]:3307/");
    assertThat(address.properties()).isEqualTo(Map.of("user", "ann@corp", "database", "my db"));
  }

  @Test
  void aDatabaseNameCannotCarryOptions() {
    assertThat(DatabaseAddress.parse("postgresql://h/db%3FsocketFactory=x").jdbcUrl())
        .isEqualTo("jdbc:postgresql://h:5432/db%3FsocketFactory%3Dx");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgresql://ann:hunter2",
        "postgresql://ann:hunter2@h:99999/db",
        "postgresql://ann:hunter2@h/db?socketFactory=x",
        "postgresql://h/db?password=a&hunter2",
        "mysql://ann:hunter2@h/db?allowLocalInfile=true"
      })
  void refusalsNeverQuoteThePassword(String address) {
    assertThatThrownBy(() -> DatabaseAddress.parse(address))
        .isInstanceOfSatisfying(
            RowkeepException.class,
            failure -> assertThat(failure.problem().toString()).doesNotContain("hunter2"));
  }
}
