package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.base.text.Titles;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.output.render.Policy;
import dev.rowkeep.engine.output.render.Renderers;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.engine.output.render.TemplateInfo;
import dev.rowkeep.engine.output.render.Templates;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.engine.store.table.Names;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.render.Renderer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Templates, with their mappings, filters and limits. Rows left out by hand are not in it. */
public final class TemplateSection implements Section<TemplateSection.Entry> {
  /** The fields are named like the options of 'rowkeep template add'. */
  record Entry(
      @Nullable String title,
      @Nullable String table,
      @Nullable Map<String, @Nullable String> settings,
      @Nullable Map<String, @Nullable String> map,
      @Nullable Map<String, @Nullable String> constants,
      @Nullable List<String> require,
      @Nullable List<String> optional,
      @Nullable List<String> where,
      Filter.@Nullable Match match,
      @Nullable Integer concurrency,
      @Nullable Integer perMinute,
      @Nullable String keep,
      @Nullable Boolean auto,
      @Nullable Integer cap,
      @Nullable Boolean publicOutputs) {}

  private final NamedTables tables;
  private final Templates templates;
  private final Renderers renderers;

  public TemplateSection(NamedTables tables, Rendering rendering) {
    this.tables = tables;
    this.templates = rendering.templates();
    this.renderers = rendering.renderers();
  }

  @Override
  public String key() {
    return "templates";
  }

  @Override
  public Class<Entry> entryType() {
    return Entry.class;
  }

  @Override
  public Map<String, Entry> export() {
    Map<String, Entry> entries = new LinkedHashMap<>();
    templates.list(null).forEach(template -> entries.put(template.name(), entry(template)));
    return entries;
  }

  @Override
  public List<Step> plan(String name, Entry entry, Caller caller) {
    String table = entry.table();
    Map<String, String> settings = filled(entry.settings());
    if (table == null || settings.isEmpty()) {
      throw ConfigYaml.misshapen("A template needs a table and settings.");
    }
    Renderer renderer = renderers.chosenBy(settings);
    if (!exported(name, renderer, settings, Secrets::holdsEvidentSecret).equals(settings)) {
      throw Placeholders.writtenOut("template");
    }
    TemplateInfo existing = templates.find(name).orElse(null);
    if (existing == null) {
      renderers.requireAllowed(renderer, Map.of(), settings, caller);
      TemplateEdit edit = edit(entry, settings);
      return List.of(
          tables.step(
              "Add the template " + name,
              table,
              caller,
              () -> templates.add(name, table, edit, null, caller)));
    }
    if (!existing.kind().equals(renderer.kind())
        || templates.list(table).stream().noneMatch(each -> each.name().equals(existing.name()))) {
      throw ConfigYaml.invalid(
          "A template cannot move to another table or become another kind.",
          "Give this one another name, or remove the old one first.");
    }
    Map<String, String> stored = templates.reveal(name);
    Map<String, String> shown = exported(name, renderer, stored);
    settings
        .entrySet()
        .removeIf(
            given ->
                given.getValue().equals(stored.getOrDefault(given.getKey(), ""))
                    || Placeholders.keepsStored(
                        given.getValue(), shown.getOrDefault(given.getKey(), ""), caller));
    renderers.requireAllowed(renderer, stored, settings, caller);
    TemplateEdit edit = edit(entry, settings);
    return templates.wouldChange(name, edit)
        ? List.of(
            new Step("Change the template " + name, () -> templates.edit(name, edit, null, caller)))
        : List.of();
  }

  /** What an entry that is made from a template needs. No table has such a name. */
  static String need(String template) {
    return "template " + Names.fold(template);
  }

  @Override
  public boolean gives(String name, String table) {
    return need(name).equals(table);
  }

  @Override
  public List<String> warnings(String name) {
    return templates.get(name).warnings();
  }

  private Entry entry(TemplateInfo template) {
    Map<String, @Nullable String> columns = new LinkedHashMap<>();
    Map<String, @Nullable String> constants = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    List<String> optional = new ArrayList<>();
    for (TemplateInfo.Mapped variable : template.variables()) {
      if (variable.constant() == null) {
        columns.put(variable.name(), Objects.requireNonNullElse(variable.column(), ""));
      } else {
        constants.put(variable.name(), variable.constant());
      }
      (variable.required() ? required : optional).add(variable.name());
    }
    Policy policy = template.policy();
    String name = template.name();
    return new Entry(
        Titles.kept(template.title(), name),
        template.table(),
        new TreeMap<>(exported(name, renderers.get(template.kind()), templates.reveal(name))),
        columns,
        constants.isEmpty() ? null : constants,
        required.isEmpty() ? null : required,
        optional.isEmpty() ? null : optional,
        template.where(),
        template.match(),
        policy.concurrency(),
        policy.perMinute(),
        policy.keep(),
        policy.auto(),
        policy.cap(),
        template.publicOutputs() ? true : null);
  }

  /** The settings with a reference in place of each that holds a secret. */
  private static Map<String, String> exported(
      String name, Renderer renderer, Map<String, String> settings) {
    return exported(name, renderer, settings, Secrets::holdsSecret);
  }

  private static Map<String, String> exported(
      String name,
      Renderer renderer,
      Map<String, String> settings,
      BiPredicate<Setting, String> isSecret) {
    Map<String, String> shown = new TreeMap<>(settings);
    for (Setting setting : renderer.settings()) {
      shown.computeIfPresent(
          setting.name(),
          (key, value) ->
              setting.kind() != Setting.Kind.FILE && isSecret.test(setting, value)
                  ? Placeholders.shown(value, "template_" + name, key)
                  : value);
    }
    return shown;
  }

  private static TemplateEdit edit(Entry entry, Map<String, String> settings) {
    Map<String, Boolean> required = new LinkedHashMap<>();
    Stream.ofNullable(entry.require()).flatMap(List::stream).forEach(v -> required.put(v, true));
    Stream.ofNullable(entry.optional()).flatMap(List::stream).forEach(v -> required.put(v, false));
    return new TemplateEdit(
        settings.isEmpty() ? null : settings,
        filled(entry.map()),
        filled(entry.constants()),
        required,
        entry.where(),
        entry.match(),
        entry.concurrency(),
        entry.perMinute(),
        entry.keep(),
        entry.auto(),
        entry.cap(),
        entry.publicOutputs(),
        entry.title());
  }

  private static Map<String, String> filled(@Nullable Map<String, @Nullable String> given) {
    Map<String, String> filled = new LinkedHashMap<>();
    if (given != null) {
      given.forEach((key, value) -> filled.put(key, value == null ? "" : value));
    }
    return filled;
  }
}
