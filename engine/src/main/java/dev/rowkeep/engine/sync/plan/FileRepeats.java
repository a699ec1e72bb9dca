package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.read.StagedFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What became of the staged lines of each file that are known by the same as another line.
 *
 * @param isTangled whether more than the files' ages decided between the lines of two files
 */
public record FileRepeats(Map<String, Tally> byFile, boolean isTangled) {
  static final FileRepeats NONE = new FileRepeats(Map.of(), false);

  /**
   * @param duplicates the lines that were skipped and have their key within the file too
   * @param isSuperseded whether any line gave way to another file's
   */
  public record Tally(long duplicates, boolean isSuperseded) {}

  public Tally of(StagedFile file) {
    return byFile.getOrDefault(file.name(), new Tally(0, false));
  }

  /** From the work table "ranks". */
  static FileRepeats count(Sql sql, List<StagedFile> oldestFirst, boolean byCursor) {
    Map<String, Tally> byFile = new HashMap<>();
    boolean[] isTangled = {false};
    sql.each(
        """
        SELECT recency, count_if(duplicate), bool_or(skipped AND NOT duplicate), bool_or(NOT skipped AND place > place_in_file)
        FROM ranks GROUP BY recency""",
        row -> {
          byFile.put(
              oldestFirst.get(row.getInt(1)).name(), new Tally(row.getLong(2), row.getBoolean(3)));
          isTangled[0] |= row.getBoolean(4) || (byCursor && row.getBoolean(3));
        });
    return new FileRepeats(byFile, isTangled[0]);
  }
}
