package dev.rowkeep.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.engine.fixture.StoreContract;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MigrationsTest extends StoreContract {
  @BeforeEach
  void fill() {
    data.set("id,v", "1,a");
    bench.mirror("id");
  }

  @Test
  void aFailureTakesBackEveryMigrationOfTheUpgrade() {
    List<String> before = contents();
    assertThatThrownBy(() -> upgrade("next-format.sql", "failing-format.sql"))
        .hasMessageContaining("could not be brought up to date (failing-format.sql)");
    assertThat(contents()).isEqualTo(before);
    Migrations.apply(bench.engine.store());
    data.set("id,v", "1,b");
    assertThat(bench.sync().updated()).isEqualTo(1);
  }

  @Test
  void aStoreFromANewerVersionIsRefusedAndLeftAlone() {
    upgrade("next-format.sql");
    assertThat(bench.query("SELECT name FROM rowkeep.connections")).containsExactly("renamed");
    List<String> before = contents();
    assertThatThrownBy(() -> Migrations.apply(bench.engine.store()))
        .hasMessageContaining("has format " + (Migrations.format() + 1));
    assertThat(contents()).isEqualTo(before);
  }

  private void upgrade(String... later) {
    Migrations.apply(
        bench.engine.store(), Stream.concat(Migrations.FILES.stream(), Stream.of(later)).toList());
  }

  private List<String> contents() {
    List<String> contents = new ArrayList<>();
    for (String table :
        bench.query(
            "SELECT concat(table_schema, '.', table_name) FROM information_schema.tables"
                + " WHERE table_schema IN ('raw', 'rowkeep') ORDER BY 1")) {
      contents.add(table);
      contents.addAll(bench.query("SELECT CAST(r AS TEXT) FROM %s r ORDER BY 1".formatted(table)));
    }
    return contents;
  }
}
