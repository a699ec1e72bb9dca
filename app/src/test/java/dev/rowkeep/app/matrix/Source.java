package dev.rowkeep.app.matrix;

import static dev.rowkeep.app.matrix.Source.Trait.CURSOR;
import static dev.rowkeep.app.matrix.Source.Trait.FILE;
import static dev.rowkeep.app.matrix.Source.Trait.HEADER;

import dev.rowkeep.spi.Mode;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** A kind of source or a format. A new one joins the matrix with a line in {@link #ALL}. */
record Source(String name, Set<Trait> traits, Function<Path, Origin> opener) {
  static final List<Source> ALL =
      List.of(
          file("csv", FileOrigin.delimited(","), FILE, HEADER),
          file("tsv", FileOrigin.delimited("\t"), FILE, HEADER),
          file("json", FileOrigin::json, FILE),
          file("jsonl", FileOrigin::jsonLines, FILE),
          file("xlsx", FileOrigin::xlsx, FILE, HEADER),
          file("xml", FileOrigin::xml, FILE, Trait.BRIEF),
          file("xls", FileOrigin::xls, FILE, HEADER, Trait.BRIEF),
          file("ods", FileOrigin::ods, FILE, HEADER, Trait.BRIEF),
          file("zip", FileOrigin::zip, FILE, HEADER, Trait.BRIEF),
          file("tgz", FileOrigin::tgz, FILE, HEADER, Trait.BRIEF),
          file("parquet", FileOrigin::parquet, FILE, HEADER),
          new Source("folder", Set.of(FILE, HEADER), FolderOrigin::all),
          new Source("newest", Set.of(FILE, HEADER, Trait.BRIEF), FolderOrigin::newest),
          new Source("sftp", Set.of(FILE, HEADER, Trait.BRIEF), RemoteOrigin::sftp),
          new Source("s3", Set.of(FILE, HEADER, Trait.BRIEF), RemoteOrigin::s3),
          new Source("sql", Set.of(FILE, HEADER), QueryOrigin::new),
          new Source("api", Set.of(CURSOR), folder -> new ApiOrigin()),
          new Source("sqlite", Set.of(CURSOR, HEADER, Trait.KEYS), DatabaseOrigin::sqlite),
          new Source(
              "postgres", Set.of(CURSOR, HEADER, Trait.KEYS), folder -> DatabaseOrigin.postgres()),
          new Source("logged", Set.of(CURSOR, HEADER, Trait.LOG), folder -> new LoggedOrigin()),
          new Source("singer", Set.of(CURSOR, Trait.SCHEMA), TapOrigin::new));

  /** What the model must know of a source. */
  enum Trait {
    /** Its order means something. */
    FILE,
    /** It names its columns, so even a few rows show that one is gone. */
    HEADER,
    /** It lists its fields before a read, though its records may leave some out. */
    SCHEMA,
    /** It differs from another only before the stage, so one mode on one store is enough. */
    BRIEF,
    /** Its keys are checked at every sync. */
    KEYS,
    /** It has a change log. In the other modes it would only repeat another source. */
    LOG,
    /** It offers the incremental modes. */
    CURSOR
  }

  private static Source file(String ending, FileOrigin.Format format, Trait... traits) {
    return new Source(
        ending, Set.of(traits), folder -> new FileOrigin(folder.resolve("a." + ending), format));
  }

  boolean has(Trait trait) {
    return traits.contains(trait);
  }

  List<Mode> modes() {
    return Stream.of(Mode.values())
        .filter(mode -> mode == Mode.LOG ? has(Trait.LOG) : has(CURSOR) || !mode.needsCursor())
        .toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
