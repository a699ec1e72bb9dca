package dev.rowkeep.app.web;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/** The files under resources/assets, and htmx. Their addresses change whenever they do. */
public final class Assets {
  private static final String HTMX = "/META-INF/resources/webjars/htmx.org/2.0.7/dist/htmx.min.js";
  private static final Map<String, String> TYPES =
      Map.of("css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");
  private static final Pattern NAME = Pattern.compile("[a-z-]+\\.(css|js|svg)");
  private static final Map<String, String> URLS = new ConcurrentHashMap<>();

  private static final Map<String, byte[]> CONTENTS = new ConcurrentHashMap<>();

  private Assets() {}

  public static String url(String name) {
    return URLS.computeIfAbsent(
        name,
        unused -> {
          CRC32 checksum = new CRC32();
          checksum.update(read(name));
          return "/assets/" + name + "?v=" + Long.toHexString(checksum.getValue());
        });
  }

  public static void serve(Context context) {
    String name = context.pathParam("name");
    byte[] bytes = read(name);
    context
        .contentType(TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8")
        .header("Cache-Control", "public, max-age=31536000, immutable")
        .result(bytes);
  }

  private static byte[] read(String name) {
    return CONTENTS.computeIfAbsent(name, Assets::load);
  }

  private static byte[] load(String name) {
    String path = name.equals("htmx.js") ? HTMX : "/assets/" + name;
    try (InputStream in =
        NAME.matcher(name).matches() ? Assets.class.getResourceAsStream(path) : null) {
      if (in == null) {
        throw new RowkeepException(
            ErrorCode.NOT_FOUND, "There is no such file.", "Reload the page.");
      }
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
