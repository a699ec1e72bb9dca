package dev.rowkeep.engine.read.staging;

import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a read of JSON records shows about the fields that records may leave out. Each is a dotted
 * path.
 *
 * @param optional the fields that some record lacked
 * @param hollow those that were null, empty or a plain value in some record, so had no inner fields
 * @param nulls those that were never anything but null
 */
public record FieldGaps(Set<String> optional, Set<String> hollow, Set<String> nulls) {
  public static final FieldGaps NONE = new FieldGaps(Set.of(), Set.of(), Set.of());

  public static boolean isInside(String field, String parent) {
    return field.startsWith(parent + ".");
  }

  /** Whether some record had no room for the field, since an object around it was not there. */
  public boolean isUnderHollow(String field) {
    for (int dot = field.indexOf('.'); dot >= 0; dot = field.indexOf('.', dot + 1)) {
      if (hollow.contains(field.substring(0, dot))) {
        return true;
      }
    }
    return false;
  }

  public FieldGaps withOptional(Collection<String> more) {
    return new FieldGaps(union(optional, more), hollow, nulls);
  }

  /** Those of two parts of one read. */
  public FieldGaps and(FieldGaps other) {
    return new FieldGaps(
        union(optional, other.optional),
        union(hollow, other.hollow),
        nulls.stream().filter(other.nulls::contains).collect(Collectors.toSet()));
  }

  private static Set<String> union(Set<String> some, Collection<String> more) {
    return Stream.concat(some.stream(), more.stream()).collect(Collectors.toSet());
  }
}
