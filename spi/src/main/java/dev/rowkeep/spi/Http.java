package dev.rowkeep.spi;

import java.nio.file.Path;
import java.util.Map;

/**
 * The product's one HTTP client. It refuses private addresses, follows redirects without leaking
 * credentials, retries transient faults and enforces time and size limits.
 */
public interface Http {
  /** The final reply, whatever its status, held in memory. */
  Reply send(Request request);

  /** Like {@link #send}, but a 2xx body is streamed to {@code target} and left out of the reply. */
  Reply download(Request request, Path target, Progress progress);

  /** Headers are sent only to the origin of {@code address}, never across a redirect. */
  record Request(String method, String address, Map<String, String> headers, Body body) {
    public static Request get(String address) {
      return new Request("GET", address, Map.of(), Body.NONE);
    }
  }

  /** {@code address} is the one that answered; header names are in lower case. */
  record Reply(int status, String address, Map<String, String> headers, Body body) {}

  /** The bytes of a request or reply. */
  final class Body {
    public static final Body NONE = new Body(new byte[0]);

    private final byte[] bytes;

    public Body(byte[] bytes) {
      this.bytes = bytes;
    }

    public byte[] bytes() {
      return bytes;
    }
  }
}
