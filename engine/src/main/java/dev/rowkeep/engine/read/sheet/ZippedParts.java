package dev.rowkeep.engine.read.sheet;

import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.engine.read.staging.ReadContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The XML parts of a workbook that is a zip file. */
public final class ZippedParts implements AutoCloseable {
  private final ZipFile zip;
  private final Limits limits;
  private final Map<String, ZipEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public ZippedParts(Path file, Limits limits) {
    this.limits = limits;
    try {
      this.zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1);
    } catch (ZipException e) {
      throw SheetFile.damaged(e);
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
    try {
      long size = 0;
      for (ZipEntry entry : Collections.list(zip.entries())) {
        entries.put(entry.getName().replace('\\', '/'), entry);
        size += entry.getName().endsWith(".xml") ? Math.max(0, entry.getSize()) : 0;
        limits.checkUnpacked(size);
      }
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public boolean has(String part) {
    return entries.containsKey(part);
  }

  public XmlPart open(String part) {
    ZipEntry entry = entries.get(part);
    if (entry == null) {
      throw SheetFile.damaged(null);
    }
    try {
      InputStream in = zip.getInputStream(entry);
      return new XmlPart(
          entry.getSize() > ReadAheadStream.BLOCK_BYTES ? new ReadAheadStream(in) : in, limits);
    } catch (IOException e) {
      throw SheetFile.damaged(e);
    }
  }

  @Override
  public void close() {
    try {
      zip.close();
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }
}
