package dev.rowkeep.engine.store.files;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Opens its source at the first read, so that skipping to a range before that fetches nothing. */
public final class LateStream extends InputStream {
  private final Opener opener;
  private long offset;
  private @Nullable InputStream opened;

  /** Gives the source's bytes from an offset on. */
  public interface Opener {
    InputStream from(long offset) throws IOException;
  }

  public LateStream(Opener opener) {
    this.opener = opener;
  }

  @Override
  public long skip(long count) throws IOException {
    if (opened != null) {
      return opened.skip(count);
    }
    offset += Math.max(0, count);
    return Math.max(0, count);
  }

  @Override
  public int read() throws IOException {
    return source().read();
  }

  @Override
  public int read(byte[] bytes, int start, int length) throws IOException {
    return source().read(bytes, start, length);
  }

  @Override
  public void close() throws IOException {
    if (opened != null) {
      opened.close();
      // Whatever it has read may go, even while this stream is referred to.
      opened = InputStream.nullInputStream();
    }
  }

  private InputStream source() throws IOException {
    if (opened == null) {
      opened = opener.from(offset);
    }
    return opened;
  }
}
