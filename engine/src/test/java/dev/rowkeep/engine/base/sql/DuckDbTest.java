package dev.rowkeep.engine.base.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbTest {
  @TempDir Path folder;

  @Test
  void opensAgainAfterAFailedCheckpointAndLosesNothing() {
    try (DuckDb database = open()) {
      try (Sql sql = database.connect()) {
        sql.run("CREATE TABLE kept AS FROM range(10)");
        sql.run("PRAGMA debug_checkpoint_abort = 'before_header'");
        assertThatThrownBy(() -> sql.run("CHECKPOINT")).hasMessageContaining("FATAL");
        assertThatThrownBy(database::connect).hasMessageContaining("opened again");
      }
      try (Sql sql = database.connect()) {
        assertThat(sql.number("SELECT count(*) FROM kept")).isEqualTo(10);
        sql.run("CHECKPOINT");
      }
    }
  }

  @Test
  void aFileFromANewerDuckDbIsRefusedAndLeftAlone() throws IOException {
    open().close();
    Path file = folder.resolve("store.duckdb");
    // The first block holds its checksum, four magic bytes and the version.
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
    bytes.putLong(12, 500);
    long checksum = 5381;
    for (int at = 8; at < 4096; at += 8) {
      checksum ^= bytes.getLong(at) * 0xbf58476d1ce4e5b9L;
    }
    Files.write(file, bytes.putLong(0, checksum).array());
    assertThatThrownBy(this::open).hasMessageContaining("format that this Rowkeep does not know");
    assertThat(file).hasBinaryContent(bytes.array());
  }

  private DuckDb open() {
    return DuckDb.open(folder.resolve("store.duckdb"), folder.resolve("spill"), 64 << 20);
  }
}
