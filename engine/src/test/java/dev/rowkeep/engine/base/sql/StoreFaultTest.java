package dev.rowkeep.engine.base.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoreFaultTest {
  @TempDir Path folder;

  @Test
  void onlyTheDisksFaultsAreBlamedOnIt() {
    assertThat(fixFor("SELECT nonsense")).contains("report").doesNotContain("disk");
    assertThat(fixFor("SELECT error('No space left on device')")).doesNotContain("disk");
    assertThat(fixFor("FROM read_csv(%s)".formatted(Sql.path(folder.resolve("gone")))))
        .doesNotContain("disk");
    assertThat(
            Problems.of(
                    catchThrowableOfType(
                        IOException.class, () -> Files.readString(folder.resolve("gone"))))
                .fix())
        .doesNotContain("disk");
  }

  @Test
  void aFullDiskIsNamed() {
    Path full = Path.of("/dev/full");
    assumeThat(full).exists();
    assertThat(fixFor("COPY (FROM range(100000)) TO '/dev/full' (FORMAT csv, USE_TMP_FILE false)"))
        .contains("Free some space");
    assertThat(
            Problems.of(catchThrowableOfType(IOException.class, () -> Files.writeString(full, "x")))
                .fix())
        .contains("Free some space");
  }

  @Test
  void postgresIsUnderstoodByItsCodes() {
    assertThat(Sql.failure(new SQLException("no", "53100")).problem().fix()).contains("disk");
    assertThat(Sql.failure(new SQLException("no", "08006")).problem().fix()).contains("running");
    assertThat(Sql.failure(new SQLException("no", "42501")).problem().fix()).contains("rights");
  }

  private String fixFor(String statement) {
    try (DuckDb database = DuckDb.inMemory(folder, 64_000_000);
        Sql sql = database.connect()) {
      return catchThrowableOfType(RowkeepException.class, () -> sql.run(statement)).problem().fix();
    }
  }
}
