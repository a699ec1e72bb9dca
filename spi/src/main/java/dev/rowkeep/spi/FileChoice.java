package dev.rowkeep.spi;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Which of the files in a folder or an archive make its table. */
public enum FileChoice {
  ALL,
  NEWEST;

  /** With {@link #ALL}, the column that names each row's file. */
  public static final String COLUMN = "_file";

  public static final Setting SETTING =
      new Setting(
          "files",
          Setting.Kind.TEXT,
          "Which files of a folder, pattern or archive to read. Default: all.",
          List.of("all", "newest"));

  private static final Set<String> UNFINISHED =
      Set.of("tmp", "temp", "part", "partial", "filepart", "crdownload");
  private static final Set<String> PACKED = Set.of("gz", "bz2", "zst");
  private static final Set<String> DATA =
      Set.of(
          "csv tsv json jsonl ndjson parquet xml rss atom xlsx xlsm xlsb xls ods tar zip tgz tbz tbz2 tzst"
              .split(" "));

  public static FileChoice of(SourceConfig config) {
    return Slugs.parse(
        FileChoice.class, config.get(SETTING.name()).orElse("all"), "choice of files");
  }

  /**
   * Whether one name in a path is of something that its writer keeps for itself, such as {@code
   * .DS_Store}, {@code _SUCCESS} or Excel's {@code ~$stock.xlsx}, or has yet to finish.
   */
  public static boolean isPassedOver(String name) {
    return name.startsWith(".")
        || name.startsWith("_")
        || name.startsWith("~$")
        || UNFINISHED.contains(ending(name));
  }

  private static boolean isData(String name) {
    String ending = ending(name);
    return DATA.contains(
        PACKED.contains(ending) ? ending(name.substring(0, name.lastIndexOf('.'))) : ending);
  }

  private static String ending(String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  /** Those that are named as data files are. A warning tells of the others. */
  public static List<ListedFile> namedAsData(List<ListedFile> files, Consumer<Warning> warnings) {
    Map<Boolean, List<ListedFile>> byKind =
        files.stream().collect(Collectors.partitioningBy(f -> isData(f.name())));
    List<ListedFile> others = byKind.getOrDefault(false, List.of());
    others.stream()
        .map(ListedFile::name)
        .min(Comparator.naturalOrder())
        .ifPresent(
            first ->
                warnings.accept(
                    new Warning(
                        "files-skipped",
                        "Files that are not named as data, as .csv or .xlsx files are, were not read: %d, such as '%s'."
                            .formatted(others.size(), first))));
    return byKind.getOrDefault(true, List.of());
  }

  /** The files to read, in the order of their names. */
  public List<ListedFile> among(List<ListedFile> files) {
    return this == ALL
        ? files.stream().sorted(Comparator.comparing(ListedFile::name)).toList()
        : files.stream().max(ListedFile.OLDEST_FIRST).stream().toList();
  }
}
