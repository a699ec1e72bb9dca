package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.manage.derived.InputRules;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One entry of a file, with its steps and the tables that it is made from. */
record PlannedEntry(Section<?> section, String name, List<Section.Step> steps, List<String> needs) {
  /** In the file's order, except that what an entry is made from comes before it. */
  static List<Section.Step> stepsInOrder(List<PlannedEntry> entries) {
    List<PlannedEntry> ordered = new ArrayList<>();
    entries.forEach(entry -> entry.addTo(ordered, entries, List.of()));
    return ordered.stream().flatMap(entry -> entry.steps.stream()).toList();
  }

  private void addTo(List<PlannedEntry> ordered, List<PlannedEntry> all, List<PlannedEntry> above) {
    List<PlannedEntry> path = Stream.concat(above.stream(), Stream.of(this)).toList();
    if (above.contains(this)) {
      throw InputRules.cycle(
          path.stream().skip(above.indexOf(this)).map(PlannedEntry::name).toList());
    }
    if (!ordered.contains(this)) {
      all.stream()
          .filter(other -> needs.stream().anyMatch(table -> other.section.gives(other.name, table)))
          .forEach(other -> other.addTo(ordered, all, path));
      ordered.add(this);
    }
  }
}
