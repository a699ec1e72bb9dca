package dev.rowkeep.engine.output.print;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSBoolean;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSFloat;
import org.apache.pdfbox.cos.COSInteger;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSObject;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.pdfwriter.COSWriter;
import org.jspecify.annotations.Nullable;

/**
 * Writes a PDF's objects as they come, and keeps only where each began. PDFBox's own writer needs
 * the whole document in memory.
 */
final class PdfStream {
  private static final int CATALOG = 1;
  private static final int PAGE_TREE = 2;

  private final OutputStream out;
  private final List<Integer> pages = new ArrayList<>();
  private long[] offsets = new long[1024];
  private int objects = PAGE_TREE;
  private long written;

  PdfStream(OutputStream out) throws IOException {
    this.out = new BufferedOutputStream(out);
    write("%PDF-1.7\n%\u00e2\u00e3\u00cf\u00d3\n");
    object(CATALOG, "<</Type/Catalog/Pages " + PAGE_TREE + " 0 R>>");
  }

  /** Writes a picture or a form with all that it refers to, and gives its number. */
  int add(COSStream root) throws IOException {
    Copy copy = new Copy();
    int number = copy.number(root);
    while (!copy.waiting.isEmpty()) {
      copy.write(copy.waiting.remove());
    }
    return number;
  }

  /** The drawing names each of the added objects as /X and its number. */
  void addPage(double width, double height, List<Integer> drawn, String drawing)
      throws IOException {
    int contents = ++objects;
    object(contents, "<</Length " + drawing.length() + ">>\nstream\n" + drawing + "\nendstream");
    StringBuilder names = new StringBuilder();
    drawn.forEach(number -> names.append("/X" + number + " " + number + " 0 R"));
    pages.add(++objects);
    object(
        objects,
        String.format(
            Locale.ROOT,
            "<</Type/Page/Parent %d 0 R/MediaBox[0 0 %.2f %.2f]/Resources<</XObject<<%s>>>>/Contents %d 0 R>>",
            PAGE_TREE,
            width,
            height,
            names,
            contents));
  }

  void finish() throws IOException {
    StringBuilder kids = new StringBuilder();
    pages.forEach(page -> kids.append(page).append(" 0 R\n"));
    object(PAGE_TREE, "<</Type/Pages/Count " + pages.size() + "/Kids[" + kids + "]>>");
    long table = written;
    write("xref\n0 " + (objects + 1) + "\n0000000000 65535 f \n");
    for (int number = 1; number <= objects; number++) {
      write(String.format(Locale.ROOT, "%010d 00000 n \n", offsets[number]));
    }
    write("trailer\n<</Size " + (objects + 1) + "/Root " + CATALOG + " 0 R>>\n");
    write("startxref\n" + table + "\n%%EOF\n");
    out.flush();
  }

  private void object(int number, String body) throws IOException {
    if (number >= offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * number);
    }
    offsets[number] = written;
    write(number + " 0 obj\n");
    write(body);
    write("\nendobj\n");
  }

  /** Each character stands for one byte. */
  private void write(String bytes) throws IOException {
    out.write(bytes.getBytes(StandardCharsets.ISO_8859_1));
    written += bytes.length();
  }

  /** Each dictionary and array becomes an object of its own, so that cycles and depth are safe. */
  private final class Copy {
    private final IdentityHashMap<COSBase, Integer> numbers = new IdentityHashMap<>();
    private final ArrayDeque<COSBase> waiting = new ArrayDeque<>();

    int number(COSBase container) {
      return numbers.computeIfAbsent(
          container,
          unseen -> {
            waiting.add(unseen);
            return ++objects;
          });
    }

    void write(COSBase container) throws IOException {
      ByteArrayOutputStream body = new ByteArrayOutputStream();
      if (container instanceof COSArray array) {
        body.write('[');
        for (COSBase item : array) {
          value(item, body);
        }
        body.write(']');
      } else {
        dictionary((COSDictionary) container, body);
      }
      object(number(container), body.toString(StandardCharsets.ISO_8859_1));
    }

    private void dictionary(COSDictionary dictionary, ByteArrayOutputStream body)
        throws IOException {
      text("<<", body);
      for (Map.Entry<COSName, COSBase> entry : dictionary.entrySet()) {
        if (!(dictionary instanceof COSStream && entry.getKey().equals(COSName.LENGTH))) {
          value(entry.getKey(), body);
          value(entry.getValue(), body);
        }
      }
      if (dictionary instanceof COSStream stream) {
        try (InputStream in = stream.createRawInputStream()) {
          byte[] data = in.readAllBytes();
          text("/Length " + data.length + ">>\nstream\n", body);
          body.write(data);
          text("\nendstream", body);
        }
      } else {
        text(">>", body);
      }
    }

    private void value(@Nullable COSBase given, ByteArrayOutputStream body) throws IOException {
      COSBase value = given instanceof COSObject reference ? reference.getObject() : given;
      if (value instanceof COSDictionary || value instanceof COSArray) {
        text(number(value) + " 0 R", body);
      } else if (value instanceof COSName name) {
        name.writePDF(body);
      } else if (value instanceof COSString string) {
        COSWriter.writeString(string, body);
      } else if (value instanceof COSInteger whole) {
        whole.writePDF(body);
      } else if (value instanceof COSFloat real) {
        real.writePDF(body);
      } else {
        text(value instanceof COSBoolean truth ? "" + truth.getValue() : "null", body);
      }
      body.write(' ');
    }

    private void text(String text, ByteArrayOutputStream body) {
      body.writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
    }
  }
}
