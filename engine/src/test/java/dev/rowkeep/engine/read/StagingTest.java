package dev.rowkeep.engine.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a work area, under a folder whose name DuckDB could take for a pattern. */
public abstract class StagingTest {
  protected Bench bench;

  @BeforeEach
  void openWorkArea(@TempDir Path folder) throws IOException {
    bench = new Bench(Files.createDirectory(folder.resolve("it's [a]=b")));
  }

  @AfterEach
  void closeWorkArea() {
    bench.close();
  }
}
