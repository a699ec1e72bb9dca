package dev.rowkeep.bench;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One thing that people do: how each interface offers it, and how to know that it was done. */
final class TimedJob {
  /** How much of a table a job handles, which decides where a thrifty run takes it. */
  enum Reach {
    /** It only reads, and answers with about a page; it is repeated for a median. */
    PAGE,
    /** A first load, or a change of a few rows. */
    CHANGE,
    WHOLE
  }

  /** The timed part. */
  interface Way {
    Printed go(Installation site) throws Exception;
  }

  /** Looks at the answer once the clock has stopped. */
  interface Check {
    boolean holds(Door door, Printed answer) throws Exception;
  }

  private final String name;
  private final Reach reach;
  private final String baseline;
  private final Map<Door, Way> ways = new EnumMap<>(Door.class);

  TimedJob(String name, Reach reach, String baseline) {
    this.name = name;
    this.reach = reach;
    this.baseline = baseline;
  }

  TimedJob cli(String... args) {
    return cli(site -> site.run(List.of(args)));
  }

  TimedJob cli(Way way) {
    return through(Door.COLD, way).through(Door.BESIDE, way);
  }

  TimedJob rest(String path) {
    return through(Door.REST, site -> site.get(path));
  }

  TimedJob web(String path) {
    return through(Door.WEB, site -> site.get(path));
  }

  TimedJob through(Door door, Way way) {
    ways.put(door, way);
    return this;
  }

  String name() {
    return name;
  }

  Reach reach() {
    return reach;
  }

  String baseline() {
    return baseline;
  }

  Optional<Way> way(Door door) {
    return Optional.ofNullable(ways.get(door));
  }
}
