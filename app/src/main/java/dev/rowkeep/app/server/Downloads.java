package dev.rowkeep.app.server;

import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Sends rows as a file. */
public final class Downloads {
  private Downloads() {}

  /** Declares the {@code format} parameter and the replies that {@link #send} gives. */
  public static RouteDraft describe(RouteDraft route) {
    Stream.of(ExportFormat.values()).map(Downloads::mediaType).distinct().forEach(route::produces);
    return route.query("format", ExportFormat.class, "json unless given.");
  }

  /**
   * Has the rows written to a file first. A failure then gets its own status, and a slow reader
   * keeps nothing open but that file.
   */
  public static void send(
      Context context, Engine engine, String name, BiConsumer<ExportFormat, OutputStream> writer)
      throws IOException {
    ExportFormat format = Requests.choice(context, "format", ExportFormat.JSON);
    send(
        context,
        engine,
        name + "." + extension(format),
        mediaType(format),
        out -> writer.accept(format, out));
  }

  /** Like the other, for a file of any type. */
  public static void send(
      Context context,
      Engine engine,
      String fileName,
      String mediaType,
      Consumer<OutputStream> writer)
      throws IOException {
    Path file = Files.createTempFile(engine.spoolFolder(), "download", "");
    try {
      try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
        HangUps.watchDuring(
            context,
            () -> {
              writer.accept(out);
              return true;
            });
      }
      // The length lets a client tell a whole file from one that was cut off.
      context.contentType(mediaType).disableCompression();
      context.res().setContentLengthLong(Files.size(file));
      Responses.asDownload(context, fileName);
      Files.copy(file, context.res().getOutputStream());
    } finally {
      Files.delete(file);
    }
  }

  private static String mediaType(ExportFormat format) {
    return switch (format) {
      case TABLE -> "text/plain; charset=utf-8";
      case CSV, RAW_CSV -> "text/csv; charset=utf-8";
      case JSON -> RouteDraft.JSON;
      case JSONL -> "application/jsonl";
      case XLSX -> "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
      case PARQUET -> "application/vnd.apache.parquet";
    };
  }

  private static String extension(ExportFormat format) {
    return format == ExportFormat.TABLE ? "txt" : Slugs.of(format).replace("raw-", "");
  }
}
