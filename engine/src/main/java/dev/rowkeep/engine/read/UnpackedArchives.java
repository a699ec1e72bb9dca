package dev.rowkeep.engine.read;

import dev.rowkeep.engine.read.staging.Fingerprint;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ListedFile;
import dev.rowkeep.spi.SpooledFile;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The archives that were unpacked to find their streams, so that reading those unpacks nothing
 * again. Each is known by its bytes. It must not outlive the spool files of their entries.
 */
public final class UnpackedArchives {
  private final Map<String, List<ListedFile>> kept = new ConcurrentHashMap<>();

  List<ListedFile> unpackAndKeep(SpooledFile archive, ReadContext reading) {
    return kept.computeIfAbsent(
        identity(archive), any -> Archives.entries(archive, reading).orElseThrow());
  }

  List<ListedFile> entries(SpooledFile archive, ReadContext reading) {
    List<ListedFile> known = kept.isEmpty() ? null : kept.get(identity(archive));
    if (known == null) {
      return Archives.entries(archive, reading).orElseThrow();
    }
    reading.notice(Archives.UNPACKED);
    return known;
  }

  private static String identity(SpooledFile archive) {
    return new Fingerprint().add(archive.name()).add(archive.path()).hex();
  }
}
