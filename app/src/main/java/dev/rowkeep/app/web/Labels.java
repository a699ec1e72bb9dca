package dev.rowkeep.app.web;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.manage.status.Statuses;
import dev.rowkeep.engine.schedule.RunProgress;
import dev.rowkeep.engine.sync.run.Outcome;
import dev.rowkeep.engine.sync.run.Run;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.ColumnType;
import dev.rowkeep.spi.Mode;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.Warning;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What the pages call things. */
public final class Labels {
  private Labels() {}

  public static String kind(String kind) {
    return switch (kind) {
      case "sheet" -> "Google Sheet";
      case "url" -> "Web address";
      case "upload" -> "Uploaded file";
      case "hubspot" -> "HubSpot";
      case "github" -> "GitHub";
      case "detached" -> "Your own";
      case "api" -> "JSON API";
      case "postgresql" -> "PostgreSQL";
      case "mysql" -> "MySQL or MariaDB";
      case "sftp" -> "SFTP";
      case "s3" -> "S3 storage";
      case "sql" -> "Made from tables";
      case "sqlite" -> "SQLite";
      case "jdbc" -> "Other database";
      default -> words(kind);
    };
  }

  /** A source's address, without the id that an upload is kept under. */
  public static String address(String source) {
    return source.replaceFirst("^upload:\\w+/", "");
  }

  /** Why a stream that is on is held, if it is. */
  public static Optional<Warning> hold(Statuses.StreamStatus stream) {
    return Stream.ofNullable(stream.last())
        .filter(last -> stream.on() && last.outcome() == Outcome.HELD)
        .flatMap(last -> last.warnings().stream())
        .filter(warning -> warning.code().equals("held"))
        .findFirst();
  }

  public static String outcome(Run run) {
    return run.wasCancelled() ? "Cancelled" : words(Slugs.of(run.outcome()));
  }

  public static String outcome(StreamResult result) {
    return result.wasCancelled() ? "Cancelled" : words(Slugs.of(result.outcome()));
  }

  public static String mode(Mode mode) {
    return switch (mode) {
      case MIRROR -> "mirror";
      case OVERWRITE -> "full refresh";
      case OVERWRITE_DEDUP -> "full refresh · dedup";
      case APPEND -> "full refresh · append";
      case INCREMENTAL -> "incremental";
      case INCREMENTAL_DEDUP -> "incremental · dedup";
      case LOG -> "change log";
    };
  }

  public static String explain(Mode mode) {
    return switch (mode) {
      case MIRROR -> "Reads everything. A row that is gone is kept, marked as orphaned.";
      case OVERWRITE -> "Reads everything. A row that is gone is deleted.";
      case OVERWRITE_DEDUP -> "Reads everything, and keeps one row for each key.";
      case APPEND ->
          "Reads everything, and adds all of it at every sync, but the same file only once.";
      case INCREMENTAL -> "Reads from where the cursor stopped, and adds what it finds.";
      case INCREMENTAL_DEDUP ->
          "Reads from where the cursor stopped, and keeps the newest row for each key.";
      case LOG ->
          "Follows the database's log, and reads only what changed. A row that is gone is deleted.";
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
    String text =
        slug.replace('-', ' ')
            .replace('_', ' ')
            .replace("oauth", "OAuth")
            .replaceFirst("^ca ", "CA ")
            .replaceFirst("^bearer$", "API key or token")
            .replaceFirst("^basic$", "basic sign-in")
            .replaceFirst("^api ", "API ")
            .replaceFirst("^ssh$", "SSH bastion")
            .replaceFirst("^ssh ", "SSH ")
            .replaceFirst(" url$", " URL");
    return Words.capitalised(text);
  }

  /** "5 minutes ago", "in 2 hours". */
  public static String relative(Instant time, Instant now) {
    return time.isAfter(now)
        ? Words.until(Duration.between(now, time))
        : Words.ago(Duration.between(time, now));
  }

  public static String progress(RunProgress progress) {
    if (!progress.isRunning()) {
      return "Waiting for its turn…";
    }
    if (progress.rows() > 0) {
      return "Syncing… %s so far".formatted(Words.count(progress.rows(), "row"));
    }
    return progress.bytes() < 100_000 || progress.bytes() == progress.totalBytes()
        ? "Syncing…"
        : String.format(Locale.ROOT, "Downloading… %,.1f MB so far", progress.bytes() / 1e6);
  }

  public static String seconds(double seconds) {
    long whole = Math.round(seconds);
    return whole < 60
        ? String.format(Locale.ROOT, seconds < 1 ? "%.2f s" : "%.1f s", seconds)
        : "%d min %d s".formatted(whole / 60, whole % 60);
  }
}
