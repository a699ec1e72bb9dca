package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.secret.SecretParts;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.base.text.Titles;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.connection.ConnectionRecords;
import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.query.Filter;
import dev.rowkeep.engine.query.FilterText;
import dev.rowkeep.engine.store.Store;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Setting;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Renderer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds, changes, lists and removes templates. */
public final class Templates {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_-]{0,59}");

  private final RenderServices shop;
  private final Store store;
  private final Renderers renderers;

  /** A template as saved, and the secrets that were made for it, which are shown only this once. */
  public record Saved(TemplateInfo template, Map<String, String> secrets) {
    @Override
    public String toString() {
      return "Saved[" + template.name() + "]";
    }
  }

  Templates(RenderServices shop) {
    this.shop = shop;
    this.store = shop.store();
    this.renderers = shop.renderers();
  }

  /** {@code follows} is the file that the main setting was read from, if it should be watched. */
  public Saved add(
      String name, String table, TemplateEdit edit, @Nullable Path follows, Caller caller) {
    if (!NAME.matcher(name).matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s cannot be a template's name.".formatted(Words.quote(name)),
          "Use up to 60 letters, digits, hyphens and underscores.");
    }
    Map<String, String> settings = TemplateEdit.given(edit.settings());
    Renderer renderer = renderers.chosenBy(settings);
    store.read(sql -> TableRef.find(sql, table));
    Renderers.Inspected inspected = renderers.inspect(renderer, Map.of(), settings, caller);
    return save(
        inspected,
        sql -> {
          if (TemplateRecords.find(sql, name).isPresent()) {
            throw new RowkeepException(
                ErrorCode.ALREADY_EXISTS,
                "There is a template %s already.".formatted(Words.quote(name)),
                "Choose another name, or edit that one.");
          }
          Table found = TableRef.find(sql, table).table();
          boolean takesEveryColumn =
              renderer.traits().contains(Renderer.Trait.ANY_VARIABLES)
                  && TemplateEdit.given(edit.columns()).isEmpty();
          return new Template(
              ConnectionRecords.nextId(sql),
              name,
              found.id(),
              renderer.kind(),
              Long.toHexString(new SecureRandom().nextLong()),
              inspected.sealed(),
              null,
              "",
              inspected.design(),
              takesEveryColumn ? Mappings.ofEveryColumn(found) : List.of(),
              Filter.NONE,
              Policy.USUAL,
              true,
              false,
              null,
              null);
        },
        edit,
        follows);
  }

  /** The name that a title gives: "Kims-poster" for "Kim's poster". */
  public static String nameFor(String title) {
    if (NAME.matcher(title).matches()) {
      return title;
    }
    String words =
        Normalizer.normalize(title, Normalizer.Form.NFD)
            .replaceAll("[\\p{M}'’]", "")
            .replaceAll("[^A-Za-z0-9]+", " ")
            .strip()
            .replace(' ', '-');
    return words.isEmpty()
        ? "template-" + RandomSecrets.digest(title).substring(0, 6)
        : words.substring(0, Math.min(60, words.length()));
  }

  /** Settings that are given, even as none, are checked again with the renderer. */
  public Saved edit(String name, TemplateEdit edit, @Nullable Path follows, Caller caller) {
    Renderers.Inspected inspected =
        edit.settings() == null ? null : inspect(name, edit.settings(), caller);
    return save(inspected, sql -> TemplateRecords.get(sql, name), edit, follows);
  }

  /**
   * The same, for an edit that depends on which variables the new settings leave.
   *
   * @param edits makes the edit, with these settings, from the variables' names
   */
  public Saved redesign(
      String name,
      Map<String, String> settings,
      Function<List<String>, TemplateEdit> edits,
      Caller caller) {
    Renderers.Inspected inspected = inspect(name, settings, caller);
    List<String> variables =
        inspected.blueprint().variables().stream().map(Blueprint.Variable::name).toList();
    return save(inspected, sql -> TemplateRecords.get(sql, name), edits.apply(variables), null);
  }

  /** A setting that is given as it is shown, with its secret hidden, stays as it is. */
  private Renderers.Inspected inspect(String name, Map<String, String> settings, Caller caller) {
    Template earlier = store.read(sql -> TemplateRecords.get(sql, name));
    Renderer renderer = renderers.get(earlier.kind());
    Map<String, String> stored = renderers.reveal(earlier);
    Map<String, String> given = new TreeMap<>(settings);
    for (Setting setting : renderer.settings()) {
      String key = setting.name();
      String shown = earlier.settings().shown().get(key).orElse("");
      // A template's text is edited in full, and may well have stars of its own.
      if (setting.kind() != Setting.Kind.FILE && !shown.equals(stored.getOrDefault(key, ""))) {
        given.remove(key, shown);
        SecretParts.requireWrittenOut(key, given.getOrDefault(key, ""), shown);
      }
    }
    return renderers.inspect(renderer, stored, given, caller);
  }

  /** Whether an edit would make a difference. Any that gives settings is taken to. */
  public boolean wouldChange(String name, TemplateEdit edit) {
    return edit.settings() != null
        || store.read(
            sql -> {
              Template now = TemplateRecords.get(sql, name);
              return !edited(now, null, edit, null, TemplateRecords.tableOf(sql, now).table())
                  .equals(now);
            });
  }

  public Optional<TemplateInfo> find(String name) {
    return shop.read((work, sql) -> TemplateRecords.find(sql, name).map(t -> info(work, sql, t)));
  }

  public TemplateInfo get(String name) {
    return shop.read((work, sql) -> info(work, sql, TemplateRecords.get(sql, name)));
  }

  /** Those of one table, or of all for null. */
  public List<TemplateInfo> list(@Nullable String table) {
    return shop.read(
        (work, sql) ->
            (table == null
                    ? TemplateRecords.where(sql, "TRUE")
                    : TemplateRecords.ofTable(sql, TableRef.find(sql, table).table().id()))
                .stream().map(template -> info(work, sql, template)).toList());
  }

  /** The settings as they were given, secrets included. */
  public Map<String, String> reveal(String name) {
    return renderers.reveal(store.read(sql -> TemplateRecords.get(sql, name)));
  }

  /** How many outputs would go with it. */
  public long outputCount(String name) {
    return store.read(sql -> outputCount(sql, TemplateRecords.get(sql, name)));
  }

  /** Deletes it with its renders and outputs. */
  public void remove(String name) {
    long outputs = outputCount(name);
    store.change(sql -> TemplateRecords.forget(sql, TemplateRecords.get(sql, name)));
    shop.outputs().sweepAfterRemoving(outputs);
  }

  /** Refuses if single rows cannot be taken out. */
  public void requireSingleRows(String name) {
    String reason =
        cannotLeaveOut(
            store.read(sql -> TemplateRecords.tableOf(sql, TemplateRecords.get(sql, name))));
    if (reason != null) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT, reason, "Choose a key column, or use a filter.");
    }
  }

  public void leaveOut(String name, long row) {
    requireSingleRows(name);
    changeRow(
        name,
        row,
        (sql, template) -> {
          TableRef table = TemplateRecords.tableOf(sql, template);
          sql.run(
              "INSERT INTO rowkeep.rows_left_out (template_id, row_id) SELECT %d, _rk_id FROM %s WHERE _rk_id = %d"
                  .formatted(template.id(), table.table().raw(), row));
        });
  }

  public void putBack(String name, long row) {
    changeRow(name, row, (sql, template) -> {});
  }

  /** The template, after taking in any change to the file that it follows. */
  Template follow(String name) {
    Template template = store.read(sql -> TemplateRecords.get(sql, name));
    if (template.follows() == null) {
      return template;
    }
    String fault = takeIn(template, Path.of(template.follows()));
    if (!fault.equals(template.fault())) {
      store.change(
          sql -> TemplateRecords.save(sql, TemplateRecords.get(sql, name).withFault(fault)));
    }
    return store.read(sql -> TemplateRecords.get(sql, name));
  }

  /** Says what is wrong with the file, if anything. One that is gone leaves the stored copy. */
  private String takeIn(Template template, Path file) {
    String start = "Its file %s has changed. ".formatted(file.getFileName());
    try {
      String text = Files.isReadable(file) ? Files.readString(file) : null;
      if (text != null && !text.equals(renderers.reveal(template).get(template.kind()))) {
        TemplateEdit edit = TemplateEdit.ofSettings(Map.of(template.kind(), text));
        edit(template.name(), edit, file, new Caller(file, Map.of()));
      }
      return "";
    } catch (IOException e) {
      return start + "It cannot be read as UTF-8 text.";
    } catch (RowkeepException e) {
      return start + e.problem().message();
    }
  }

  static long outputCount(Sql sql, Template template) {
    return sql.number(
        "SELECT count(*) FROM rowkeep.renders WHERE template_id = ? AND state = 'done'",
        template.id());
  }

  private void changeRow(String name, long row, BiConsumer<Sql, Template> then) {
    store.change(
        sql -> {
          Template template = TemplateRecords.get(sql, name);
          sql.run(
              "DELETE FROM rowkeep.rows_left_out WHERE template_id = ? AND row_id = ?",
              template.id(),
              row);
          then.accept(sql, template);
          BatchRecords.reconsider(sql, template);
        });
  }

  private Saved save(
      Renderers.@Nullable Inspected inspected,
      Function<Sql, Template> start,
      TemplateEdit edit,
      @Nullable Path follows) {
    Template saved;
    try (WorkArea work = store.openWorkArea()) {
      saved =
          store.write(
              sql -> {
                Template earlier = start.apply(sql);
                Table table = TableRecords.find(sql, earlier.tableId()).orElseThrow();
                Template template = edited(earlier, inspected, edit, follows, table);
                if (edit.where() != null) {
                  template.filter().condition(work, table);
                }
                TemplateRecords.save(sql, template);
                if (template.design().equals(earlier.design())) {
                  BatchRecords.reconsider(sql, template);
                } else {
                  BatchRecords.cancel(sql, template, shop.clock().instant());
                }
                return template;
              });
    }
    Map<String, String> secrets = new TreeMap<>();
    if (inspected != null) {
      secrets.putAll(inspected.blueprint().added());
      renderers.get(saved.kind()).settings().stream()
          .filter(setting -> setting.kind() != Setting.Kind.SECRET)
          .forEach(setting -> secrets.remove(setting.name()));
    }
    return new Saved(get(saved.name()), secrets);
  }

  private Template edited(
      Template earlier,
      Renderers.@Nullable Inspected inspected,
      TemplateEdit edit,
      @Nullable Path follows,
      Table table) {
    boolean open = renderers.is(earlier, Renderer.Trait.ANY_VARIABLES);
    List<Binding> bindings =
        inspected == null || open
            ? earlier.bindings()
            : Mappings.of(inspected.blueprint().variables(), earlier.bindings(), table);
    Filter.Match match = Objects.requireNonNullElse(edit.match(), earlier.filter().match());
    boolean isPublic = Objects.requireNonNullElse(edit.publicOutputs(), earlier.publicOutputs());
    boolean hasNewText = TemplateEdit.given(edit.settings()).containsKey(earlier.kind());
    return new Template(
        earlier.id(),
        earlier.name(),
        earlier.tableId(),
        earlier.kind(),
        earlier.salt(),
        inspected == null ? earlier.settings() : inspected.sealed(),
        follows != null ? follows.toString() : hasNewText ? null : earlier.follows(),
        hasNewText ? "" : earlier.fault(),
        inspected == null ? earlier.design() : inspected.design(),
        Mappings.edited(bindings, edit, table, open),
        edit.where() == null
            ? new Filter(match, earlier.filter().rules())
            : FilterText.parse(table, match, edit.where()),
        earlier.policy().with(edit),
        earlier.takesDisplays(),
        isPublic,
        isPublic && earlier.addressKey() == null ? RandomSecrets.next() : earlier.addressKey(),
        edit.title() == null ? earlier.title() : Titles.kept(edit.title(), earlier.name()));
  }

  private TemplateInfo info(WorkArea work, Sql sql, Template template) {
    TableRef ref = TemplateRecords.tableOf(sql, template);
    BoundTemplate bound = new BoundTemplate(work, template, ref.table());
    return new TemplateInfo(
        template.name(),
        Objects.requireNonNullElse(template.title(), template.name()),
        ref.connection().name() + "/" + ref.stream().name(),
        template.kind(),
        renderers.is(template, Renderer.Trait.BILLED),
        template.settings().shown().settings(),
        template.follows(),
        template.bindings().stream()
            .map(
                b ->
                    new TemplateInfo.Mapped(
                        b.variable(),
                        bound.column(b.column()).map(Column::name).orElse(null),
                        b.constant(),
                        b.required()))
            .toList(),
        template.filter().rules().stream()
            .flatMap(
                rule ->
                    bound.column(rule.column()).map(c -> FilterText.write(c.name(), rule)).stream())
            .toList(),
        template.filter().match(),
        template.policy(),
        bound.obstacle().orElse(null),
        cannotLeaveOut(ref),
        BatchRecords.last(sql, template).orElse(null),
        template.publicOutputs(),
        Outputs.latestExtension(sql, template),
        template.publicOutputs()
            ? shop.disclosures().of(sql, ref.table(), new PublicTemplate(template))
            : List.of());
  }

  private static @Nullable String cannotLeaveOut(TableRef ref) {
    return ref.table().identity().key().isEmpty() && !ref.stream().isDetached()
        ? "Single rows cannot be taken out, because this table has no key: an edited row would come back as a new one."
        : null;
  }
}
