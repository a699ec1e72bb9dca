package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.store.table.Names;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options that any stream can take, whatever its source offers. A stream has them all; in an
 * edit, null keeps what the stream has. Stored records and the API hold them as fields of their
 * own, so a new one is declared here alone.
 *
 * @param keyCheck see {@link KeyCheck}
 * @param exclude the columns that never reach the store; an edit adds to them
 * @param hash those that reach it only as keyed hashes; an edit adds to them
 * @param include in an edit, the columns to take off both lists first
 */
public record StreamSettings(
    @Nullable Boolean guard,
    @Nullable String keyCheck,
    List<String> exclude,
    List<String> hash,
    List<String> include) {

  public static final StreamSettings NONE =
      new StreamSettings(null, null, List.of(), List.of(), List.of());

  /** What a new stream has, and a stored one that is older than an option. */
  static final StreamSettings DEFAULTS = NONE.withGuard(true).withKeyCheck(KeyCheck.AUTO);

  public StreamSettings {
    exclude = List.copyOf(Objects.requireNonNullElse(exclude, List.of()));
    hash = List.copyOf(Objects.requireNonNullElse(hash, List.of()));
    include = List.copyOf(Objects.requireNonNullElse(include, List.of()));
  }

  public StreamSettings withGuard(@Nullable Boolean guard) {
    return new StreamSettings(guard, keyCheck, exclude, hash, include);
  }

  public StreamSettings withKeyCheck(@Nullable String keyCheck) {
    return new StreamSettings(guard, keyCheck, exclude, hash, include);
  }

  /** With nothing but what it says of private columns. */
  StreamSettings onlyPrivacy() {
    return new StreamSettings(null, null, exclude, hash, include);
  }

  /** With these columns under a treatment, in place of those that it had. */
  public StreamSettings with(Treatment treatment, List<String> columns) {
    return switch (treatment) {
      case EXCLUDE -> new StreamSettings(guard, keyCheck, columns, hash, include);
      case HASH -> new StreamSettings(guard, keyCheck, exclude, columns, include);
      case INCLUDE -> new StreamSettings(guard, keyCheck, exclude, hash, columns);
    };
  }

  /** Every column that it names. */
  public List<String> columns() {
    return Stream.of(exclude, hash, include).flatMap(List::stream).toList();
  }

  /** These, changed by those that {@code later} sets. */
  StreamSettings then(StreamSettings later) {
    List<String> named = later.columns();
    return new StreamSettings(
        later.guard == null ? guard : later.guard,
        later.keyCheck == null ? keyCheck : later.keyCheck,
        merged(exclude, named, later.exclude),
        merged(hash, named, later.hash),
        List.of());
  }

  private static List<String> merged(List<String> earlier, List<String> named, List<String> added) {
    Set<String> replaced = named.stream().map(Names::fold).collect(Collectors.toSet());
    return Stream.concat(
            earlier.stream()
                .filter(name -> added.contains(name) || !replaced.contains(Names.fold(name))),
            added.stream())
        .distinct()
        .toList();
  }

  public StreamSettings withoutDefaults() {
    return withGuard(Objects.equals(guard, DEFAULTS.guard) ? null : guard)
        .withKeyCheck(KeyCheck.AUTO.equals(keyCheck) ? null : keyCheck);
  }
}
