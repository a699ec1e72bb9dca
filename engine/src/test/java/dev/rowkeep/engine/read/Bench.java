package dev.rowkeep.engine.read;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.sql.DuckDb;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.SourceConfig;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.StreamInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A work area and a spool folder, for staging small inputs and looking at the result. */
public final class Bench implements AutoCloseable {
  private final Path folder;
  private final DuckDb database;
  private final Sql work;
  private final Map<Option, String> limits = new HashMap<>();
  private final Map<String, String> settings = new HashMap<>();
  private Map<String, String> settled;
  private final UnpackedArchives archives = new UnpackedArchives();
  private int files;

  public Bench(Path folder) {
    this.folder = folder;
    this.database = DuckDb.inMemory(folder.resolve("spill"), 256 << 20);
    this.work = database.connect();
    limits.put(Option.HOME, folder.toString());
  }

  public Bench set(String name, String value) {
    settings.put(name, value);
    return this;
  }

  /** From now on, the inputs are versions of one source. */
  public Bench remembering() {
    settled = new HashMap<>();
    return this;
  }

  public Bench limit(Option option, String value) {
    limits.put(option, value);
    return this;
  }

  public Settings settings() {
    return Settings.load(limits, Map.of());
  }

  public SourceConfig config() {
    return new SourceConfig("test", settings);
  }

  public Sql work() {
    return work;
  }

  public Path newFile() {
    return folder.resolve("spool-" + files++);
  }

  public Intake intake(String stream) {
    Intake intake = new Intake(stream, config(), settings(), this::newFile, Progress.NONE);
    intake.lookFirstIn(archives);
    if (settled != null) {
      intake.settleIn(settled);
    }
    return intake;
  }

  public List<StreamInfo> streamsIn(SpooledFile file) {
    return Formats.streamsIn(
        file,
        new ReadContext(config(), Limits.of(settings()), this::newFile, Progress.NONE),
        archives);
  }

  public SpooledFile file(String name, byte[] content) {
    try {
      return new SpooledFile(Files.write(newFile(), content), name, null, false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Staged stage(String text, String... knownHeaders) {
    return stage(file("data", text.getBytes(StandardCharsets.UTF_8)), knownHeaders);
  }

  public Staged stage(SpooledFile file, String... knownHeaders) {
    Intake intake = intake(StreamInfo.LONE);
    intake.file(file);
    intake.expect(List.of(knownHeaders));
    return stage(intake);
  }

  /** Stages, and checks what every caller relies on: the count, dense rowids and the columns. */
  public Staged stage(Intake intake) {
    Staged staged = intake.stage(work, "t");
    assertThat(work.number("SELECT count(*) FROM t")).isEqualTo(staged.rows());
    assertThat(work.number("SELECT max(rowid) + 1 FROM t")).isEqualTo(staged.rows());
    assertThat(work.list("DESCRIBE t", row -> row.getString(1)))
        .isEqualTo(
            IntStream.range(0, Math.max(1, staged.fields().size()))
                .mapToObj(i -> "c" + i)
                .toList());
    return staged;
  }

  /** The staged rows, with | between cells and ~ for NULL. */
  public List<String> rows() {
    return work.list(
        "FROM t ORDER BY rowid",
        row -> {
          StringJoiner cells = new StringJoiner("|");
          for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            cells.add(Objects.requireNonNullElse(row.getString(i), "~"));
          }
          return cells.toString();
        });
  }

  /** The header and the rows, with " / " between them. */
  public String show(Staged staged) {
    String header = staged.fields().stream().map(Field::name).collect(joining("|"));
    return Stream.concat(Stream.of(header), rows().stream()).collect(joining(" / "));
  }

  public String read(String text, String... knownHeaders) {
    return show(stage(text, knownHeaders));
  }

  /** The code, cause and fix of the failure that the action must end in. */
  public static String failure(Runnable action) {
    try {
      action.run();
    } catch (RowkeepException e) {
      return e.problem().code().code() + ": " + e.problem().message() + " " + e.problem().fix();
    }
    throw new AssertionError("It did not fail.");
  }

  @Override
  public void close() {
    work.close();
    database.close();
  }
}
