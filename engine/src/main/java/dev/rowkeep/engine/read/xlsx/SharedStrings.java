package dev.rowkeep.engine.read.xlsx;

import dev.rowkeep.engine.read.sheet.SheetFile;
import dev.rowkeep.engine.read.sheet.XmlPart;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** The texts that a workbook's cells refer to by number, kept on disk since they can be many. */
final class SharedStrings {
  private final ByteBuffer texts;
  private final ByteBuffer ends;

  private SharedStrings(ByteBuffer texts, ByteBuffer ends) {
    this.texts = texts;
    this.ends = ends;
  }

  static SharedStrings none() {
    return new SharedStrings(ByteBuffer.allocate(0), ByteBuffer.allocate(0));
  }

  static SharedStrings read(XmlPart xml, ReadContext reading) {
    Path textFile = reading.newSpoolFile().get();
    Path endFile = reading.newSpoolFile().get();
    try {
      try (DataOutputStream texts = create(textFile);
          DataOutputStream ends = create(endFile)) {
        while (xml.next()) {
          if (xml.is("si")) {
            texts.write(xml.styledText().getBytes(StandardCharsets.UTF_8));
            ends.writeInt(texts.size());
          }
        }
      }
      return new SharedStrings(map(textFile), map(endFile));
    } catch (IOException e) {
      throw ReadContext.diskFailure(e);
    }
  }

  private static DataOutputStream create(Path file) throws IOException {
    return new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 16));
  }

  private static ByteBuffer map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      if (channel.size() >= Integer.MAX_VALUE) {
        throw new RowkeepException(
            ErrorCode.TOO_LARGE, "The workbook holds over 2 GB of text.", "Save it as CSV.");
      }
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
    }
  }

  String get(int index) {
    if (index >= ends.capacity() / Integer.BYTES) {
      throw SheetFile.damaged(null);
    }
    int start = index == 0 ? 0 : ends.getInt((index - 1) * Integer.BYTES);
    byte[] text = new byte[ends.getInt(index * Integer.BYTES) - start];
    texts.get(start, text);
    return new String(text, StandardCharsets.UTF_8);
  }
}
