package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.print.LabelSheets;
import dev.rowkeep.engine.output.print.SheetLayout;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/** A template's outputs and states, as files to take away. */
public final class RenderExports {
  private static final Pattern UNSAFE = Pattern.compile("[\\p{C}/\\\\:*?\"<>|]|^[. ]|[. ]$");
  private static final Pattern DEVICE =
      Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");
  private static final int LONGEST_NAME = 60;

  private RenderExports() {}

  /** Writes each row's key, state, link and reason, and its public address if any has one. */
  public static void states(List<RowRender> rows, ExportFormat format, OutputStream out) {

    boolean isPublic = rows.stream().anyMatch(row -> row.address() != null);
    List<Field> fields =
        Stream.of("key", "state", "link", "reason", "address")
            .limit(isPublic ? 5 : 4)
            .map(Field::untyped)
            .toList();
    try (RowWriter writer = format.open(out, fields)) {
      for (RowRender row : rows) {
        @Nullable String[] cells = {
          row.key(),
          Slugs.of(row.state()),
          row.output(),
          row.reason().isEmpty() ? null : row.reason(),
          row.address()
        };
        writer.write(Arrays.copyOf(cells, fields.size()));
      }
    }
  }

  /** A key as a file name that every system takes, and that names no other folder. */
  public static String fileName(String key) {
    String name = UNSAFE.matcher(Words.shorten(key, LONGEST_NAME)).replaceAll("_");
    return DEVICE.matcher(name).matches() ? "_" + name : name;
  }

  static void pdf(
      String template,
      List<RowRender> rows,
      SheetLayout layout,
      Function<RowRender, InputStream> outputs,
      OutputStream out) {
    for (RowRender row : rows) {
      if (!SheetLayout.takes(row.extension())) {
        throw new RowkeepException(
            ErrorCode.INVALID_ARGUMENT,
            "%s makes %s files, which cannot go into a PDF."
                .formatted(Words.quote(template), row.extension()),
            "Use a template that makes PNG, JPEG or PDF files, or take these as a zip.");
      }
    }
    try {
      LabelSheets sheets = new LabelSheets(layout, out);
      for (RowRender row : rows) {
        try (InputStream in = outputs.apply(row)) {
          if (!sheets.add(in.readAllBytes(), row.extension().equals("pdf"))) {
            throw new RowkeepException(
                ErrorCode.RENDER_FAILED,
                "The output for %s is no %s file that can be read."
                    .formatted(Words.quote(row.key()), row.extension()),
                "Render that row again, or leave it out.");
          }
        }
      }
      sheets.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void zip(
      List<RowRender> rows,
      String comment,
      Function<RowRender, InputStream> outputs,
      OutputStream out) {
    Set<String> taken = new HashSet<>();
    try {
      BufferedOutputStream buffered = new BufferedOutputStream(out);
      ZipOutputStream zip = new ZipOutputStream(buffered);
      zip.setComment(comment);
      zip.setLevel(Deflater.BEST_SPEED);
      for (RowRender row : rows) {
        String name = fileName(row.key());
        while (!taken.add(Names.fold(name))) {
          name += "-" + row.row();
        }
        try (InputStream in = outputs.apply(row)) {
          zip.putNextEntry(new ZipEntry(name + "." + row.extension()));
          in.transferTo(zip);
        }
      }
      zip.finish();
      buffered.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
