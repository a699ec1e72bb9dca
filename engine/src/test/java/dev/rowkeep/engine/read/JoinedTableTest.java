package dev.rowkeep.engine.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.staging.JoinedTable;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.TextTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A sync would not show a failure here: it would load the files one by one, slowly. */
class JoinedTableTest {
  @TempDir Path folder;

  @Test
  void filesThatAreAlikeLoadAtOnceAndInOrder() throws IOException {
    List<Path> files =
        List.of(
            Files.writeString(folder.resolve("2"), "\uFEFFn,m\r\n1,\"a\nb\"\r\n2,c"),
            Files.writeString(folder.resolve("1"), "n,m\r\n3,d\r\n"));
    try (DuckDb database = DuckDb.inMemory(folder.resolve("spill"), 1 << 28);
        Sql sql = database.connect()) {
      JoinedTable table = new JoinedTable(new TextTable(sql, "t", new Limits(999, 9, 999)));

      assertThat(table.addFiles(files, List.of("x", "y"), ',', 1, List.of(1, 0), 4)).isFalse();
      assertThat(table.addFiles(files, List.of("x", "it's"), ',', 1, List.of(1, 0), 3)).isTrue();
      table.finish(2, true);

      assertThat(sql.list("SELECT concat(rowid, c0, c1, c2) FROM t", row -> row.getString(1)))
          .containsExactly("0a\nb1x", "1c2x", "2d3it's");
    }
  }
}
