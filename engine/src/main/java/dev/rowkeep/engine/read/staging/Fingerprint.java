package dev.rowkeep.engine.read.staging;

import com.dynatrace.hash4j.hashing.HashStream128;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.rowkeep.spi.Field;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** A running 128-bit hash that tells whether an input is the same as last time. */
public final class Fingerprint {
  private final HashStream128 hash = Hashing.xxh3_128().hashStream();
  private final byte[] buffer = new byte[1 << 16];

  /** The hash of a few texts, for which no buffer is made. */
  public static String of(String... texts) {
    HashStream128 few = Hashing.xxh3_128().hashStream();
    Arrays.stream(texts).forEach(few::putString);
    return HexFormat.of().formatHex(few.get().toByteArray());
  }

  public Fingerprint add(String text) {
    hash.putString(text);
    return this;
  }

  public Fingerprint add(byte[] bytes) {
    hash.putByteArray(bytes);
    return this;
  }

  public Fingerprint add(Path file) {
    long size = 0;
    try (InputStream in = Files.newInputStream(file)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        hash.putBytes(buffer, 0, count);
        size += count;
      }
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
    hash.putLong(size);
    return this;
  }

  public Fingerprint add(List<Field> fields) {
    for (Field field : fields) {
      add(field.name()).add(String.valueOf(field.type()));
    }
    return this;
  }

  public String hex() {
    return HexFormat.of().formatHex(hash.get().toByteArray());
  }
}
