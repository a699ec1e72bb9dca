package dev.rowkeep.app.web;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import java.util.Map;

/** The outlines of the icons, each one path on a 24 by 24 square. */
public final class Icons {
  private static final String RING = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18";
  private static final Map<String, String> PATHS =
      Map.ofEntries(
          entry("alert", "M12 4l9.5 16h-19zM12 10v4.5M12 17.3v.01"),
          entry("api", "M8 7l-5 5l5 5M16 7l5 5l-5 5M13.5 5l-3 14"),
          entry("ascending", "M12 19V5M7 10l5-5l5 5"),
          entry(
              "blocks",
              "M12 3l8.5 3.5L12 10L3.5 6.5zM3 10.5l7 3V17l-7 3zM13.5 13.5l7.5-3V18l-7.5 3z"),
          entry(
              "branch",
              "M7 3a2.5 2.5 0 1 0 0 5a2.5 2.5 0 1 0 0-5M7 16a2.5 2.5 0 1 0 0 5a2.5 2.5 0 1 0 0-5M17 5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 1 0 0-5M7 8v8M17 10c0 4-10 2-10 6"),
          entry("card", "M3 5.5h18v13H3zM3 10h18M6.5 15h4"),
          entry("fish", "M21 12c-3-6.5-10-6.5-14 0c4 6.5 11 6.5 14 0M7 12L3 8v8zM16.5 11v.01"),
          entry("hub", "M14 10a4 4 0 1 0 0 8a4 4 0 1 0 0-8M14 10V4.5M11 11.5L4.5 6M11 17l-3.5 3.5"),
          entry("bucket", "M4 6.5a8 2.5 0 0 0 16 0a8 2.5 0 0 0-16 0l2 12a6 2 0 0 0 12 0l2-12"),
          entry("check", RING + "M8 12.3l2.8 2.7l5.2-5.5"),
          entry("clock", RING + "M12 7.5V12l3 2"),
          entry("close", "M6 6l12 12M18 6L6 18"),
          entry("combine", "M4 6h3c4 0 3 6 7 6h6M4 18h3c4 0 3-6 7-6M17 9l3 3l-3 3"),
          entry(
              "database",
              "M5 6a7 3 0 0 0 14 0a7 3 0 0 0-14 0v12a7 3 0 0 0 14 0V6M5 12a7 3 0 0 0 14 0"),
          entry("descending", "M12 5v14M7 14l5 5l5-5"),
          entry("download", "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 20h14"),
          entry("down", "M7 10l5 5l5-5"),
          entry("edit", "M4 20l1-4.5L16.5 4L20 7.5L8.5 19zM14 6.5l3.5 3.5"),
          entry("external", "M14 4h6v6M20 4l-9 9M18 14.5V20H4V6h5.5"),
          entry("file", "M6 3h8l5 5v13H6zM14 3v5h5M9.5 13h6M9.5 17h6"),
          entry("folder", "M3 5.5h6.5l2 2.5H21v11H3z"),
          entry(
              "formula",
              "M13 4.5c-3-1-4 1-4.5 4l-1 7c-.5 3-1.5 5-4.5 4M5 10h7M14 12l6 7M20 12l-6 7"),
          entry("globe", RING + "M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18"),
          entry("info", RING + "M12 11v5.5M12 7.7v.01"),
          entry("key", "M8 12a4 4 0 1 0 0 8a4 4 0 1 0 0-8M11 13l9-9M16.5 7.5l3 3"),
          entry("lock", "M5.5 11h13v9h-13zM8.5 11V7.5a3.5 3.5 0 0 1 7 0V11"),
          entry("lookup", "M4 5h8v14H4zM4 10h8M4 14.5h8M18 9v6M15 12h6"),
          entry("more", "M5 11a1 1 0 1 0 .01 0M12 11a1 1 0 1 0 .01 0M19 11a1 1 0 1 0 .01 0"),
          entry("play", "M7 4.5v15l12-7.5z"),
          entry("plug", "M9 3v5M15 3v5M6 8h12v3a6 6 0 0 1-12 0zM12 17v4"),
          entry("plus", "M12 5v14M5 12h14"),
          entry("search", "M11 4a7 7 0 1 0 0 14a7 7 0 1 0 0-14M16 16l4.5 4.5"),
          entry("sheet", "M4 5h16v14H4zM4 10h16M4 14.5h16M10 10v9"),
          entry("stack", "M4 4h16v8H4zM10 4v8M15 4v8M12 15v6M9 18h6"),
          entry("sync", "M4 11a8 8 0 0 1 14.5-3.5M19 3v5h-5M20 13a8 8 0 0 1-14.5 3.5M5 21v-5h5"),
          entry("theme", RING + "v18M12 8h4M12 12h5.5M12 16h4"),
          entry("trash", "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13"),
          entry("upload", "M12 16V5M7.5 9L12 4.5L16.5 9M5 20h14"),
          entry("user", "M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M4.5 20.5c1-7 14-7 15 0"));

  private Icons() {}

  public static String path(String name) {
    return requireNonNull(PATHS.get(name), name);
  }

  /** The icon for a kind of source. */
  public static String ofKind(String kind) {
    return switch (kind) {
      case "sheet", "file", "api" -> kind;
      case "sftp" -> "folder";
      case "s3" -> "bucket";
      case "sql" -> "combine";
      case "url" -> "globe";
      case "detached" -> "edit";
      case "upload" -> "file";
      case "stripe" -> "card";
      case "hubspot" -> "hub";
      case "github" -> "branch";
      case "airtable" -> "blocks";
      case "mysql" -> "fish";
      case "postgresql", "sqlite", "jdbc" -> "database";
      default -> "plug";
    };
  }
}
