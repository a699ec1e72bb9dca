package dev.rowkeep.app.web;

import dev.rowkeep.engine.manage.Statuses;
import dev.rowkeep.engine.sync.Outcome;
import dev.rowkeep.engine.text.Words;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Slugs;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/** What the pages call things. */
public final class Labels {
  private Labels() {}

  public static String kind(String kind) {
    return switch (kind) {
      case "sheet" -> "Google Sheet";
      case "url" -> "File at a link";
      case "api" -> "JSON API";
      case "postgresql" -> "PostgreSQL";
      case "mysql" -> "MySQL or MariaDB";
      case "sqlite" -> "SQLite";
      case "jdbc" -> "Other database";
      default -> words(kind);
    };
  }

  public static String state(Statuses.State state) {
    return state == Statuses.State.OK ? "Synced" : words(Slugs.of(state));
  }

  public static String outcome(Outcome outcome) {
    return words(Slugs.of(outcome));
  }

  public static String mode(Mode mode) {
    return switch (mode) {
      case MIRROR -> "mirror";
      case OVERWRITE -> "full refresh";
      case OVERWRITE_DEDUP -> "full refresh · dedup";
      case APPEND -> "full refresh · append";
      case INCREMENTAL -> "incremental";
      case INCREMENTAL_DEDUP -> "incremental · dedup";
    };
  }

  public static String type(ColumnType type) {
    return switch (type) {
      case INTEGER -> "whole number";
      case FLOAT -> "scientific number";
      case BOOLEAN -> "yes or no";
      case TIMESTAMP -> "date and time";
      case TIMESTAMPTZ -> "date, time and zone";
      case JSON -> "JSON";
      case TEXT, DECIMAL, DATE, TIME, BINARY, LINK, IMAGE -> Slugs.of(type);
    };
  }

  /** "header-row" becomes "Header row". */
  public static String words(String slug) {
    String text = slug.replace('-', ' ').replace('_', ' ');
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  /** "5 minutes ago", "in 2 hours". */
  public static String relative(Instant time, Instant now) {
    if (!time.isAfter(now)) {
      return Words.ago(Duration.between(time, now));
    }
    Duration wait = Duration.between(now, time);
    // Rounded, so that a sync due in 59.9 minutes is "in 1 hour".
    return wait.toMinutes() < 1
        ? "within a minute"
        : "in " + Words.ago(wait.plusSeconds(30)).replace(" ago", "");
  }

  public static String seconds(double seconds) {
    long whole = Math.round(seconds);
    return whole < 60
        ? String.format(Locale.ROOT, seconds < 1 ? "%.2f s" : "%.1f s", seconds)
        : "%d min %d s".formatted(whole / 60, whole % 60);
  }
}
