package dev.rowkeep.spi;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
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

  private static final Pattern UNFINISHED =
      Pattern.compile("(?is).*\\.(tmp|temp|part|partial|filepart|crdownload)");

  private static final Pattern DATA =
      Pattern.compile(
          "(?is).*\\.((csv|tsv|json|jsonl|ndjson|parquet|xml|rss|atom|xlsx|xlsm|xlsb|xls|ods|tar)"
              + "(\\.(gz|bz2|zst))?|zip|tgz|tbz2?|tzst)");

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
        || UNFINISHED.matcher(name).matches();
  }

  /** Those that are named as data files are. A warning tells of the others. */
  public static List<ListedFile> namedAsData(List<ListedFile> files, Consumer<Warning> warnings) {
    Map<Boolean, List<ListedFile>> byKind =
        files.stream().collect(Collectors.partitioningBy(f -> DATA.matcher(f.name()).matches()));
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
