package dev.rowkeep.app.server;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import io.javalin.http.Context;
import io.javalin.http.UploadedFile;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;

/** Reads parameters, and refuses bad ones in the user's terms. */
public final class Requests {
  /** The start of every /api path that concerns one table; {@link #table} reads it. */
  public static final String TABLE = "/api/tables/{connection}/{stream}";

  private enum Truth {
    TRUE,
    FALSE
  }

  private Requests() {}

  /** The table that the path names, as {@code CONNECTION/STREAM}. */
  public static String table(Context context) {
    return context.pathParam("connection") + "/" + context.pathParam("stream");
  }

  /** A whole number in the path. */
  public static long id(Context context, String name) {
    return wholeNumber(name, context.pathParam(name));
  }

  /** A query parameter that is a whole number, zero or more. */
  public static Optional<Long> number(Context context, String name) {
    return Optional.ofNullable(context.queryParam(name)).map(text -> wholeNumber(name, text));
  }

  /** A query parameter that is false unless given. */
  public static boolean flag(Context context, String name) {
    return "".equals(context.queryParam(name)) || choice(context, name, Truth.FALSE) == Truth.TRUE;
  }

  public static <E extends Enum<E>> E choice(Context context, String name, E fallback) {
    String text = context.queryParam(name);
    return text == null
        ? fallback
        : Slugs.parse(fallback.getDeclaringClass(), text, "value of " + name);
  }

  /** A form's field; empty if it was not sent. */
  public static String field(Context context, String name) {
    return Objects.requireNonNullElse(context.formParam(name), "");
  }

  /** The file in the multipart form's field "file". */
  public static UploadedFile uploaded(Context context) {
    UploadedFile file = context.uploadedFile("file");
    if (file == null || file.filename().isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "No file was sent.",
          "Choose a file. Over the API, send it as the field 'file' of a multipart form.");
    }
    return file;
  }

  /** Hands over the name and content of the {@link #uploaded} file. */
  public static <T> T file(Context context, BiFunction<String, InputStream, T> reader) {
    UploadedFile file = uploaded(context);
    return file.contentAndClose(content -> reader.apply(file.filename(), content));
  }

  private static long wholeNumber(String name, String text) {
    if (!text.matches("\\d{1,15}")) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is %s.".formatted(name, Words.quote(text)),
          "Give a whole number, zero or more.");
    }
    return Long.parseLong(text);
  }
}
