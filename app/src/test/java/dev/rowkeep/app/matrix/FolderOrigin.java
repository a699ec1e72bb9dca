package dev.rowkeep.app.matrix;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A folder to which each new content comes as new files. */
final class FolderOrigin implements Origin {
  private final Path folder;
  private final boolean keepsOlder;
  private List<List<String>> held = List.of();
  private int deliveries;

  private FolderOrigin(Path folder, boolean keepsOlder) {
    this.folder = folder;
    this.keepsOlder = keepsOlder;
  }

  /** The rows are in two files, which differ in their separator. */
  static Origin all(Path folder) {
    return new FolderOrigin(folder, false);
  }

  static Origin newest(Path folder) {
    return new FolderOrigin(folder, true);
  }

  @Override
  public List<String> arguments() {
    return keepsOlder
        ? List.of(folder.toString(), "--files", "newest")
        : List.of(folder.toString(), "--exclude", "_file");
  }

  @Override
  public void hold(Content content) throws Exception {
    if (content.lines().equals(held)) {
      return;
    }
    held = content.lines();
    deliveries++;
    List<Map<String, String>> rows = content.rows();
    if (keepsOlder) {
      save(deliveries + ".csv", ",", content);
    } else {
      save("a.csv", ",", new Content(content.header(), rows.subList(0, 3)));
      save("b.tsv", "\t", new Content(content.header(), rows.subList(3, rows.size())));
    }
  }

  private void save(String name, String delimiter, Content content) throws Exception {
    Path file = folder.resolve(name);
    FileOrigin.delimited(delimiter).save(file, content);
    // Blank lines give it new bytes, so that append takes the whole of each delivery.
    Files.writeString(file, Files.readString(file) + "\n".repeat(deliveries));
    Files.setLastModifiedTime(file, FileTime.from(deliveries, TimeUnit.DAYS));
  }
}
