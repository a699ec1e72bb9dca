package dev.rowkeep.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A generated table in four versions, each a CSV file in one folder. */
record Dataset(TableShape shape, int rows, Path folder) {
  /** In the order in which they are synced. */
  enum Version {
    FIRST("first load"),
    /** About 1% of the rows edited, 0.1% removed and 0.1% inserted, all scattered. */
    SOME_CHANGED("1% changed"),
    /** The rows of the version before, in another order. */
    SHUFFLED("all rows shuffled"),
    /** The first version with every row edited. */
    ALL_CHANGED("all rows changed");

    private final String label;

    Version(String label) {
      this.label = label;
    }

    String label() {
      return label;
    }
  }

  /** What becomes of each row between the first version and the second. */
  record Fates(BitSet edited, BitSet removed, BitSet afterNew) {
    /** The second version's rows. Inserted ones get the ids from {@code rows} on. */
    int[] ids(int rows) {
      IntStream.Builder ids = IntStream.builder();
      int next = rows;
      for (int id = removed.nextClearBit(0); id < rows; id = removed.nextClearBit(id + 1)) {
        if (afterNew.get(id)) {
          ids.add(next++);
        }
        ids.add(id);
      }
      return ids.build().toArray();
    }
  }

  Path file(Version version) {
    return folder.resolve("v%d.csv".formatted(List.of(Version.values()).indexOf(version) + 1));
  }

  double megabytes() {
    return file(Version.FIRST).toFile().length() / 1e6;
  }

  String label() {
    return "%s, %,d rows".formatted(shape.label(), rows);
  }

  Fates fates() {
    return fates(new SplittableRandom(1));
  }

  /** Writes the files, unless an earlier run has. */
  Dataset generated() throws IOException {
    Path done = folder.resolve("complete");
    if (Files.exists(done)) {
      return this;
    }
    SplittableRandom random = new SplittableRandom(1);
    Fates fates = fates(random);
    int[] ids = fates.ids(rows);
    IntFunction<String> later = id -> shape.row(id, fates.edited().get(id));
    write(Version.FIRST, IntStream.range(0, rows), id -> shape.row(id, false));
    write(Version.SOME_CHANGED, IntStream.of(ids), later);
    write(Version.SHUFFLED, IntStream.of(shuffled(ids, random)), later);
    write(Version.ALL_CHANGED, IntStream.range(0, rows), id -> shape.row(id, true));
    Files.createFile(done);
    return this;
  }

  /** Fails unless a run, as JSON, reports what the step to this version must do. */
  void check(Version version, JsonNode run) {
    JsonNode result = run.path("streams").path(0);
    Fates fates = fates();
    int edited = fates.edited().cardinality();
    int added = fates.afterNew().cardinality();
    int removed = fates.removed().cardinality();
    boolean isSecond = version == Version.SOME_CHANGED || version == Version.SHUFFLED;
    // Without a key, an edited row is a new row and a lost one.
    long written = result.path("new").asLong() + result.path("updated").asLong();
    long lost = result.path("orphaned").asLong() + result.path("deleted").asLong();
    boolean isRight =
        switch (version) {
          case FIRST -> written == rows;
          case SOME_CHANGED ->
              written + result.path("returned").asLong() == added + edited
                  && lost == removed + (shape.key().isEmpty() ? edited : 0);
          case SHUFFLED -> written + lost == 0 && result.path("moved").asLong() > rows / 2;
          case ALL_CHANGED -> written + result.path("returned").asLong() >= rows - edited;
        };
    Lab.expect(
        isRight
            && result.path("outcome").asText().equals("applied")
            && result.path("rows").asLong() == (isSecond ? rows + added - removed : rows),
        version.label() + " of " + label(),
        result);
  }

  private Fates fates(SplittableRandom random) {
    Fates fates = new Fates(new BitSet(), new BitSet(), new BitSet());
    for (int id = 0; id < rows; id++) {
      int roll = random.nextInt(1000);
      fates.removed().set(id, roll == 0);
      fates.afterNew().set(id, roll == 1);
      fates.edited().set(id, roll >= 990);
    }
    return fates;
  }

  private static int[] shuffled(int[] ids, SplittableRandom random) {
    int[] left = ids.clone();
    int[] order = new int[ids.length];
    for (int last = ids.length - 1; last >= 0; last--) {
      int pick = random.nextInt(last + 1);
      order[ids.length - 1 - last] = left[pick];
      left[pick] = left[last];
    }
    return order;
  }

  private void write(Version version, IntStream ids, IntFunction<String> row) throws IOException {
    try (Writer out = Files.newBufferedWriter(file(version))) {
      out.write(shape.header());
      for (int id : ids.toArray()) {
        out.write(row.apply(id));
      }
    }
  }
}
