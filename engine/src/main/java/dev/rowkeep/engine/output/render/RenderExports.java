package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.query.export.ExportFormat;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.RowWriter;
import dev.rowkeep.spi.Slugs;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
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

  /** Writes each row's key, state, link and reason. */
  public static void states(List<RowRender> rows, ExportFormat format, OutputStream out) {

    List<Field> fields = Stream.of("key", "state", "link", "reason").map(Field::untyped).toList();
    try (RowWriter writer = format.open(out, fields)) {
      for (RowRender row : rows) {
        writer.write(
            new @Nullable String[] {
              row.key(),
              Slugs.of(row.state()),
              row.output(),
              row.reason().isEmpty() ? null : row.reason()
            });
      }
    }
  }

  /** A key as a file name that every system takes, and that names no other folder. */
  public static String fileName(String key) {
    String name = UNSAFE.matcher(Words.shorten(key, LONGEST_NAME)).replaceAll("_");
    return DEVICE.matcher(name).matches() ? "_" + name : name;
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
