package dev.rowkeep.engine.output.publish;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.GZIPOutputStream;

/** A reply in memory, in both forms, so that repeating it costs no work. */
final class HeldReply implements Reply {
  private final String tag;
  private final boolean unlisted;
  private final byte[] plain;
  private final byte[] compressed;

  HeldReply(String tag, boolean unlisted, byte[] body) {
    this.tag = tag;
    this.unlisted = unlisted;
    this.plain = body;
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(bytes)) {
      gzip.write(body);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    this.compressed = bytes.toByteArray();
  }

  int weight() {
    return plain.length + compressed.length;
  }

  @Override
  public String tag() {
    return tag;
  }

  @Override
  public boolean isUnlisted() {
    return unlisted;
  }

  @Override
  public long length(boolean gzip) {
    return (gzip ? compressed : plain).length;
  }

  @Override
  public void writeTo(OutputStream out, boolean gzip) throws IOException {
    out.write(gzip ? compressed : plain);
  }
}
