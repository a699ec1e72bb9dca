package dev.rowkeep.app.web.template;

import dev.rowkeep.app.server.Requests;
import dev.rowkeep.app.web.FormVersion;
import dev.rowkeep.app.web.Labels;
import dev.rowkeep.app.web.RuleFields;
import dev.rowkeep.app.web.SourceForm;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.output.render.Policy;
import dev.rowkeep.engine.output.render.Renderers;
import dev.rowkeep.engine.output.render.Rendering;
import dev.rowkeep.engine.output.render.TemplateEdit;
import dev.rowkeep.engine.output.render.TemplateInfo;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.render.Renderer;
import io.javalin.http.Context;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The forms that add and change a template. {@code values} are the settings as they are shown. */
public record TemplateForm(Renderer renderer, Map<String, String> values) {
  public static final String CONSTANT = "constant";
  static final String DESIGN = "design";

  static TemplateForm of(Rendering rendering, TemplateInfo template) {
    Renderer renderer = rendering.renderers().get(template.kind());
    Map<String, String> values = new TreeMap<>(template.settings());
    for (Setting setting : renderer.settings()) {
      if (setting.kind() == Setting.Kind.SECRET) {
        values.remove(setting.name());
      } else if (setting.kind() == Setting.Kind.FILE) {
        String text =
            rendering.templates().reveal(template.name()).getOrDefault(setting.name(), "");
        values.put(setting.name(), text.replace("\r\n", "\n"));
      }
    }
    return new TemplateForm(renderer, values);
  }

  /** Of all that the edit form shows, as {@link FormVersion} takes it. */
  public String version(TemplateInfo template) {
    return FormVersion.of(
        new TreeMap<>(values),
        template.variables(),
        template.where(),
        template.match(),
        template.policy(),
        template.publicOutputs(),
        template.title());
  }

  /** The settings that have a field, with the key before what is listed by it. */
  public List<Setting> fields() {
    return Renderers.offeredSettings(renderer).stream()
        .filter(setting -> setting.kind() != Setting.Kind.FLAG)
        .sorted(
            Comparator.comparing(
                setting -> !(listsTemplates() && setting.kind() == Setting.Kind.SECRET)))
        .toList();
  }

  /** A design has a form of its own. */
  public boolean isDesign() {
    return renderer.kind().equals(DESIGN);
  }

  public Setting setting(String name) {
    return fields().stream().filter(setting -> setting.name().equals(name)).findAny().orElseThrow();
  }

  public String field(String setting) {
    return SourceForm.field(setting(setting));
  }

  public boolean listsTemplates() {
    return renderer.traits().contains(Renderer.Trait.LISTS_TEMPLATES);
  }

  public boolean takesAnyVariables() {
    return renderer.traits().contains(Renderer.Trait.ANY_VARIABLES);
  }

  public String label(Setting setting) {
    if (!setting.name().equals(renderer.kind())) {
      return Labels.words(setting.name());
    }
    return takesAnyVariables() ? "Address" : "Template";
  }

  public String value(Setting setting) {
    return values.getOrDefault(setting.name(), "");
  }

  public static Map<String, String> options(Setting setting) {
    Map<String, String> options = new LinkedHashMap<>();
    setting.choices().forEach(choice -> options.put(choice, choice));
    return options;
  }

  public static Map<String, String> sources(Table table) {
    Map<String, String> sources = new LinkedHashMap<>(Map.of("", "Nothing"));
    sources.put(CONSTANT, "A constant");
    table
        .arranged()
        .forEach(
            column ->
                sources.put(
                    "" + column.number(),
                    column.name() + (column.isMissing() ? " (not sent)" : "")));
    return sources;
  }

  public static String source(Table table, TemplateInfo.Mapped variable) {
    if (variable.constant() != null) {
      return CONSTANT;
    }
    return variable.column() == null ? "" : "" + table.column(variable.column()).number();
  }

  /** The settings that were changed. A secret left empty stays. */
  Map<String, String> readSettings(Context context) {
    Map<String, String> changed = new TreeMap<>();
    for (Setting setting : fields()) {
      String text = Requests.field(context, SourceForm.field(setting)).replace("\r\n", "\n");
      // A built-in design whose text was not edited is kept by its name.
      String value =
          setting.choices().stream()
              .filter(choice -> renderer.textOf(choice).equals(text))
              .findAny()
              .orElse(text);
      if (!value.equals(value(setting))) {
        changed.put(setting.name(), value);
      }
    }
    if (values.isEmpty()) {
      changed.putIfAbsent(
          renderer.kind(), renderer.settings().get(0).kind() == Setting.Kind.FLAG ? "true" : "");
    }
    return changed;
  }

  /** A variable that is not among those {@code left} by the template's new text is passed over. */
  TemplateEdit read(Context context, Table table, List<String> left) {
    Map<String, String> columns = new LinkedHashMap<>();
    Map<String, String> constants = new LinkedHashMap<>();
    Map<String, Boolean> required = new LinkedHashMap<>();
    List<String> variables = context.formParams("variable");
    for (int line = 0; line < variables.size(); line++) {
      String variable = variables.get(line);
      if (variable.isBlank() || !(left.contains(variable) || takesAnyVariables())) {
        continue;
      }
      String source = Requests.field(context, "source-" + line);
      if (source.equals(CONSTANT)) {
        constants.put(variable, Requests.field(context, "constant-" + line).replace("\r\n", "\n"));
      } else {
        columns.put(variable, source.isEmpty() ? "" : RuleFields.columnName(table, source));
      }
      required.put(variable, context.formParam("required-" + line) != null);
    }
    String keep = Requests.field(context, "keep");
    return new TemplateEdit(
        readSettings(context),
        columns,
        constants,
        required,
        RuleFields.readRules(context, table),
        RuleFields.readMatch(context),
        count(context, "concurrency"),
        count(context, "per-minute"),
        keep.isBlank() ? Policy.FOREVER : keep,
        context.formParam("auto") != null,
        count(context, "cap"),
        context.formParam("public-outputs") != null,
        context.formParam("title"));
  }

  private static int count(Context context, String field) {
    String text = Requests.field(context, field).strip();
    if (!text.matches("\\d{0,9}")) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is not a whole number.".formatted(Words.quote(text)),
          "Give 0 or more.");
    }
    return Integer.parseInt("0" + text);
  }

  @Override
  public String toString() {
    return "TemplateForm[" + renderer.kind() + "]";
  }
}
