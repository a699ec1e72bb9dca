package dev.rowkeep.engine.manage.configfile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What users have set up, as one YAML file. Applying a file adds and changes, but never removes.
 */
public final class Configuration {
  private final List<Section<?>> sections;

  /**
   * What applying a file did, or would do.
   *
   * @param unlisted what exists though the file does not name it, and was left alone
   */
  public record Applied(
      boolean dryRun, List<String> changes, List<String> unlisted, List<String> warnings) {
    public String sentence() {
      String count = Words.count(changes.size(), "change");
      String made =
          changes.isEmpty()
              ? "Nothing needs changing."
              : dryRun
                  ? "%s to make; nothing is changed yet.".formatted(count)
                  : "Made %s.".formatted(count);
      String told = made + warnings.stream().map(each -> " " + each).collect(Collectors.joining());
      return unlisted.isEmpty()
          ? told
          : "%s Not in the file, and left alone: %s.".formatted(told, Words.quoteAll(unlisted));
    }
  }

  public Configuration(List<Section<?>> sections) {
    this.sections = sections;
  }

  public String export() {
    Map<String, Object> file = new LinkedHashMap<>();
    sections.forEach(section -> file.put(section.key(), section.export()));
    return ConfigYaml.write(file);
  }

  /** Checks the whole file before it changes anything. Paths start at the caller's folder. */
  public Applied apply(String yaml, Caller caller, boolean dryRun) {
    JsonNode file = ConfigYaml.read(yaml);
    List<String> keys = sections.stream().map(Section::key).toList();
    for (Map.Entry<String, JsonNode> part : file.properties()) {
      if (!keys.contains(part.getKey())
          || !(part.getValue().isObject() || part.getValue().isNull())) {
        throw ConfigYaml.invalid(
            "%s is not a section with named entries.".formatted(Words.quote(part.getKey())),
            "The sections are %s, and under each come names, each with its fields."
                .formatted(Words.and(keys)));
      }
    }
    List<PlannedEntry> entries = new ArrayList<>();
    List<String> unlisted = new ArrayList<>();
    for (Section<?> section : sections) {
      Set<String> named = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
      for (Map.Entry<String, JsonNode> entry : file.path(section.key()).properties()) {
        if (!named.add(section.exportedName(entry.getKey()))) {
          throw ConfigYaml.invalid(
              "%s is under %s twice.".formatted(Words.quote(entry.getKey()), section.key()),
              "Keep one of the two.");
        }
        entries.add(plan(section, entry.getKey(), entry.getValue(), caller));
      }
      section.export().keySet().stream()
          .filter(name -> !named.contains(name))
          .forEach(name -> unlisted.add(section.key() + "." + name));
    }
    List<Section.Step> steps = PlannedEntry.stepsInOrder(entries);
    for (int done = 0; done < steps.size() && !dryRun; done++) {
      carryOut(steps.get(done), done);
    }
    List<String> warnings =
        entries.stream()
            .filter(entry -> !dryRun && !entry.steps().isEmpty())
            .flatMap(entry -> entry.section().warnings(entry.name()).stream())
            .distinct()
            .toList();
    return new Applied(
        dryRun, steps.stream().map(Section.Step::description).toList(), unlisted, warnings);
  }

  private static <T> PlannedEntry plan(
      Section<T> section, String name, JsonNode entry, Caller caller) {
    try {
      if (!entry.isObject()) {
        throw ConfigYaml.misshapen("It has no fields.");
      }
      T wanted = ConfigYaml.bind(entry, section.entryType());
      return new PlannedEntry(
          section, name, section.plan(name, wanted, caller), section.needs(wanted, caller));
    } catch (RowkeepException e) {
      Problem problem = e.problem();
      throw new RowkeepException(
          new Problem(
              problem.code(),
              "%s.%s: %s".formatted(section.key(), name, problem.message()),
              problem.fix() + " Nothing was changed.",
              lookUps(problem),
              problem.subject()));
    }
  }

  /** A remedy that sets something would be undone by the file, where that belongs. */
  private static List<Remedy> lookUps(Problem problem) {
    return problem.remedies().stream().filter(remedy -> remedy.choices().isEmpty()).toList();
  }

  private static void carryOut(Section.Step step, int done) {
    try {
      step.action().run();
    } catch (RowkeepException e) {
      Problem problem = e.problem();
      throw new RowkeepException(
          new Problem(
              problem.code(),
              "Stopped after  %s, at \"%s\": %s"
                  .formatted(Words.count(done, "change"), step.description(), problem.message()),
              problem.fix() + " Applying the file again carries on from there.",
              lookUps(problem),
              problem.subject()));
    }
  }
}
