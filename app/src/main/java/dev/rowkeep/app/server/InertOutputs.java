package dev.rowkeep.app.server;

import dev.rowkeep.engine.output.render.Renders;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.jetty.http.ByteRange;
import org.eclipse.jetty.util.IO;

/** Sends outputs so that a browser shows them, and none can run a script or act as the app. */
public final class InertOutputs {
  private static final String TEXT = "text/plain; charset=utf-8";
  private static final Map<String, String> DOCUMENTS =
      Map.of(
          "html",
          "text/html; charset=utf-8",
          "svg",
          "image/svg+xml",
          "md",
          TEXT,
          "txt",
          TEXT,
          "json",
          TEXT,
          "csv",
          TEXT);
  private static final Map<String, String> MEDIA =
      Map.of(
          "mp4",
          "video/mp4",
          "webm",
          "video/webm",
          "png",
          "image/png",
          "jpg",
          "image/jpeg",
          "jpeg",
          "image/jpeg",
          "gif",
          "image/gif",
          "webp",
          "image/webp");
  private static final String DOCUMENT_POLICY =
      "sandbox; default-src 'none'; style-src 'unsafe-inline' https:; img-src https: data:; font-src https: data:;"
          + " media-src https: data:; form-action 'none'; frame-ancestors 'self'";

  /** A browser's own player cannot work in a sandbox, and these types hold no scripts. */
  private static final String MEDIA_POLICY =
      "default-src 'none'; style-src 'unsafe-inline'; img-src 'self'; media-src 'self'; frame-ancestors 'self'";

  private InertOutputs() {}

  public static String link(String template, long render) {
    return "/api/templates/" + template + "/outputs/" + render;
  }

  public static boolean isVideo(String extension) {
    return MEDIA.getOrDefault(extension, "").startsWith("video/");
  }

  /** A picture or a video. */
  public static boolean isMedia(String extension) {
    return MEDIA.containsKey(extension);
  }

  public static boolean isShown(String extension) {
    return MEDIA.containsKey(extension) || DOCUMENTS.containsKey(extension);
  }

  public static void send(Context context, String name, Renders.Stored output) {
    String extension = output.extension();
    String type =
        MEDIA.getOrDefault(
            extension,
            DOCUMENTS.getOrDefault(
                extension,
                extension.equals("pdf") ? "application/pdf" : "application/octet-stream"));
    context.header(
        "Content-Security-Policy", MEDIA.containsKey(extension) ? MEDIA_POLICY : DOCUMENT_POLICY);
    context.header(
        "Content-Disposition",
        "%s; filename*=UTF-8''%s"
            .formatted(
                isShown(extension) ? "inline" : "attachment",
                Responses.escape(name + "." + extension)));
    context.disableCompression();
    context.contentType(type).header("Accept-Ranges", "bytes");
    try (InputStream content = output.content().get()) {
      sendRange(context, content, output.size());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Players ask for one range at a time. A request for several gets the whole, as HTTP allows. */
  private static void sendRange(Context context, InputStream content, long size)
      throws IOException {
    String asked = Objects.requireNonNullElse(context.header("Range"), "");
    long length = size;
    // A part of a newer output must not be joined to what a client has of an older one.
    String begun = context.header("If-Range");
    if (asked.matches("bytes=\\d*-\\d*")
        && (begun == null || begun.equals(context.res().getHeader("ETag")))) {
      List<ByteRange> ranges = ByteRange.parse(List.of(asked), size);
      if (ranges.isEmpty()) {
        context.status(416).header("Content-Range", ByteRange.toNonSatisfiableHeaderValue(size));
        return;
      }
      ByteRange range = ranges.get(0);
      context.status(206).header("Content-Range", range.toHeaderValue(size));
      content.skipNBytes(range.first());
      length = range.getLength();
    }
    context.res().setContentLengthLong(length);
    IO.copy(content, context.res().getOutputStream(), length);
  }
}
