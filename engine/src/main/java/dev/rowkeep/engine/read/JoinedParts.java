package dev.rowkeep.engine.read;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.cell.Display;
import dev.rowkeep.engine.read.staging.FieldGaps;
import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.FileChoice;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The parts of one read, such as its files, as one: their columns meet by header. */
public final class JoinedParts {
  private static final int MOST_WARNINGS_OF_A_KIND = 3;
  private static final Display UNLIKE = new Display("", true);

  private final List<Field> fields = new ArrayList<>();

  /** By header and number among equal headers. */
  private final Map<String, Integer> places = new HashMap<>();

  /** Where each of a part's fields stands among those of all parts so far. */
  public List<Integer> place(List<Field> own) {
    Map<String, Integer> repeats = new HashMap<>();
    List<Integer> found = new ArrayList<>();
    for (Field field : own) {
      String header = Headers.fold(field.name());
      int place =
          places.computeIfAbsent(
              repeats.merge(header, 1, Integer::sum) + " " + header, any -> fields.size());
      if (place == fields.size()) {
        fields.add(field);
      } else if (fields.get(place).type() != field.type()) {
        // Where files declare different types, the cells decide.
        fields.set(place, Field.untyped(fields.get(place).name()));
      }
      found.add(place);
    }
    return found;
  }

  public int width() {
    return fields.size();
  }

  /** For parts whose fields have all been placed. */
  public Staged join(List<Staged> parts, List<StagedFile> files) {
    Staged first = parts.get(0);
    int count = Math.max(parts.size(), files.size());
    return new Staged(
        List.copyOf(fields),
        parts.stream().mapToLong(Staged::rows).sum(),
        parts.stream().allMatch(Staged::headerIsComplete),
        count > 1
            ? "%s, in %s"
                .formatted(first.dialect(), Words.count(count, files.isEmpty() ? "part" : "file"))
            : first.dialect(),
        parts.stream().anyMatch(Staged::suggestsDecimalComma),
        fewOfEachKind(parts.stream().flatMap(part -> part.warnings().stream())),
        parts.stream().flatMap(part -> part.notices().stream()).distinct().toList(),
        parts.stream().flatMap(part -> part.openEnds().stream()).toList(),
        gaps(parts),
        displays(parts),
        parts.size() == 1 ? first.notations() : Map.of(),
        Map.of(),
        Withheld.NOTHING,
        files);
  }

  /** A year of files may all have the same title. */
  private static List<Warning> fewOfEachKind(Stream<Warning> warnings) {
    Map<String, Integer> seen = new HashMap<>();
    return warnings
        .distinct()
        .filter(warning -> seen.merge(warning.code(), 1, Integer::sum) <= MOST_WARNINGS_OF_A_KIND)
        .toList();
  }

  /** Of the columns whose numbers all show alike, in every part that has them. */
  private Map<String, Display> displays(List<Staged> parts) {
    Map<String, Display> agreed = new HashMap<>();
    if (parts.stream().allMatch(part -> part.displays().isEmpty())) {
      return agreed;
    }
    for (Staged part : parts) {
      List<Integer> own = place(part.fields());
      for (int i = 0; i < own.size(); i++) {
        agreed.merge(
            "c" + own.get(i),
            part.displays().getOrDefault("c" + i, UNLIKE),
            (one, other) -> one.equals(other) ? one : UNLIKE);
      }
    }
    agreed.values().removeIf(Display::varies);
    return agreed;
  }

  private FieldGaps gaps(List<Staged> parts) {
    Set<List<Object>> seen = new HashSet<>();
    FieldGaps all = parts.get(0).gaps();
    for (Staged part : parts) {
      if (seen.add(List.of(part.fields(), part.gaps()))) {
        Set<String> lacked = new HashSet<>(fields.stream().map(Field::name).toList());
        part.fields().forEach(field -> lacked.remove(field.name()));
        lacked.remove(FileChoice.COLUMN);
        all = all.and(part.gaps().withOptional(lacked));
      }
    }
    return all;
  }
}
