package dev.rowkeep.engine.read;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.staging.Limits;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;

/** Goes through the files of a zip or tar archive, and fails unless the archive is whole. */
final class ArchiveFormats {
  /** Takes a file of an archive. It may leave the content unread. */
  interface Visitor {
    void visit(String name, Instant modified, InputStream content) throws IOException;
  }

  private ArchiveFormats() {}

  static void readZip(Path file, Visitor visitor) {
    try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        if (!entry.isDirectory() && !entry.isUnixSymlink()) {
          readEntry(zip, entry, visitor);
        }
      }
    } catch (IOException | IllegalArgumentException e) {
      throw Packing.damaged("zip archive or workbook", e);
    }
  }

  private static void readEntry(ZipFile zip, ZipArchiveEntry entry, Visitor visitor)
      throws IOException {
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "The zip archive is encrypted with a password, so Rowkeep cannot read it.",
          "Pack it again without a password.");
    }
    if (!zip.canReadEntryData(entry) || entry.getMethod() == ZipMethod.XZ.getCode()) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "The zip archive is compressed in a way that Rowkeep does not read, such as LZMA.",
          "Pack it again with the usual method, Deflate.");
    }
    // The library does not check the sum, and a stored entry has no other sign of damage.
    try (Checked content = new Checked(zip.getInputStream(entry), entry.getCrc())) {
      visitor.visit(entry.getName(), Instant.ofEpochMilli(entry.getTime()), content);
    }
  }

  /** Throws at its end if its bytes do not have this CRC. */
  private static final class Checked extends CheckedInputStream {
    private final long expected;

    Checked(InputStream content, long expected) {
      super(content, new CRC32());
      this.expected = expected;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      if (count < 0 && getChecksum().getValue() != expected) {
        throw new IOException("An entry's CRC is wrong.");
      }
      return count;
    }
  }

  static void readTar(Path file, Limits limits, Visitor visitor) {
    try (InputStream blocks = new BufferedInputStream(limits.bound(Packing.of(file).open(file)));
        TarArchiveInputStream tar = new TarArchiveInputStream(blocks, "UTF-8")) {
      long end = 0;
      for (TarArchiveEntry entry; (entry = tar.getNextEntry()) != null; ) {
        if (!entry.isCheckSumOK()) {
          throw new IOException("An entry's header is damaged.");
        }
        end = tar.getBytesRead() + entry.getSize();
        if (entry.isLink()) {
          throw new RowkeepException(
              ErrorCode.BAD_FORMAT,
              "The archive holds %s only as a hard link.".formatted(Words.quote(entry.getName())),
              "Pack it again, with a copy in place of the link.");
        }
        if (entry.isFile() && !entry.isSymbolicLink()) {
          visitor.visit(entry.getName(), entry.getLastModifiedTime().toInstant(), tar);
        }
      }
      // Only an empty block tells a whole archive from one that was cut between two files.
      long block = TarConstants.DEFAULT_RCDSIZE;
      if (tar.getBytesRead() < (end + block - 1) / block * block + block) {
        throw new IOException("The end mark is missing.");
      }
      // The compression's own check comes at its very end.
      blocks.transferTo(OutputStream.nullOutputStream());
    } catch (IOException | IllegalArgumentException e) {
      throw Packing.damaged("tar archive", e);
    }
  }
}
