package dev.rowkeep.engine.base.http;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.base.text.SystemFault;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Body;
import dev.rowkeep.spi.Progress;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import okhttp3.Response;
import okio.Buffer;
import okio.BufferedSource;
import org.jspecify.annotations.Nullable;

/** Takes in a reply's body, to memory or to a file, up to the size limit. */
final class Receiver {
  private static final long IN_MEMORY_LIMIT = 64L << 20;
  private static final long ERROR_BODY_LIMIT = 64L << 10;
  private static final int CHUNK = 256 << 10;

  private final Settings settings;
  private final @Nullable Path target;
  private final Progress progress;

  Receiver(Settings settings, @Nullable Path target, Progress progress) {
    this.settings = settings;
    this.target = target;
    this.progress = progress;
  }

  Body receive(Response response) throws IOException {
    if (response.code() == 304) {
      return Body.NONE;
    }
    if (!response.isSuccessful()) {
      return errorBody(response);
    }
    String host = response.request().url().host();
    if (target == null) {
      return toMemory(response, host);
    }
    save(response.body().byteStream(), response.body().contentLength(), host, target);
    return Body.NONE;
  }

  /** The status is the news; losing the explanation must not hide it. */
  private static Body errorBody(Response response) {
    try {
      return new Body(response.peekBody(ERROR_BODY_LIMIT).bytes());
    } catch (IOException e) {
      return Body.NONE;
    }
  }

  private Body toMemory(Response response, String host) throws IOException {
    refuseAbove(response.body().contentLength(), host);
    BufferedSource source = response.body().source();
    source.request(Math.min(IN_MEMORY_LIMIT, settings.bytes(Option.MAX_DOWNLOAD)) + 1);
    Buffer received = source.getBuffer();
    refuseAbove(received.size(), host);
    return new Body(received.readByteArray());
  }

  void save(InputStream body, long total, String host, Path file) throws IOException {
    refuseAbove(total, host);
    byte[] chunk = new byte[CHUNK];
    try (OutputStream out = Files.newOutputStream(file)) {
      long done = 0;
      for (int count; (count = body.readNBytes(chunk, 0, CHUNK)) > 0; ) {
        done += count;
        refuseAbove(done, host);
        write(out, chunk, count);
        progress.bytes(done, total);
      }
    }
  }

  /** A full disk must not be reported, or retried, as a fault of the network. */
  private static void write(OutputStream out, byte[] chunk, int count) {
    try {
      out.write(chunk, 0, count);
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.STORE,
          "The download could not be saved: " + e.getMessage() + ".",
          SystemFault.fixFor(e),
          e);
    }
  }

  private void refuseAbove(long size, String host) {
    if (size > settings.bytes(Option.MAX_DOWNLOAD)) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "The download from %s is too large: the limit is %s."
              .formatted(host, settings.text(Option.MAX_DOWNLOAD)),
          "Raise %s if you expect this much.".formatted(Option.MAX_DOWNLOAD.variable()));
    }
    if (target == null && size > IN_MEMORY_LIMIT) {
      throw new RowkeepException(
          ErrorCode.TOO_LARGE,
          "A reply from %s is too large: the limit for one page is 64MB.".formatted(host),
          "Ask for smaller pages, or add the address as a plain URL.");
    }
  }
}
