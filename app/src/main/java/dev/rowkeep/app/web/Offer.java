package dev.rowkeep.app.web;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Remedy.Choice;
import dev.rowkeep.spi.Subject;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A remedy as a button of parts/remedies.jte.
 *
 * @param fills JSON of the fields to go to and their suggested values, for the user to save
 */
public record Offer(String label, String url, Kind kind, @Nullable String fills) {
  private static final int MOST_SHOWN = 4;

  /** What pressing it does, and who may. */
  public enum Kind {
    PAGE,
    ADMIN_PAGE,
    DIALOG,
    POST
  }

  public static List<Offer> all(List<Remedy> remedies, Subject subject, Page page) {
    return remedies.stream()
        .flatMap(remedy -> of(remedy, subject).stream())
        .filter(offer -> page.user() != null && (page.admin() || offer.kind() == Kind.PAGE))
        .filter(offer -> offer.fills() != null || !offer.url().equals(page.path()))
        .distinct()
        .limit(MOST_SHOWN)
        .toList();
  }

  /** Empty when the subject does not say enough, or the form at hand is the place. */
  static Optional<Offer> of(Remedy remedy, Subject subject) {
    String connection =
        subject.connection() == null ? null : Link.toConnection(subject.connection());
    String template = remedy.template();
    return switch (remedy.action()) {
      case REPEAT -> Optional.empty();
      case ADD_CONNECTION -> adminPage("Add a connection", "/new", "");
      case SHOW_CONNECTIONS ->
          connection == null
              ? page("See the connections", "/", "")
              : page("See the connection", connection, "");
      case SHOW_VIEWS -> adminPage("See the views", Finder.table(subject, "/views"), "");
      case SHOW_TEMPLATES -> page("See the templates", Finder.table(subject, "/templates"), "");
      case SHOW_ALERTS -> adminPage("See the channels", "/settings/alerts", "");
      case SHOW_USERS -> adminPage("See the users", "/settings/users", "");
      case SHOW_CONFIGURATION -> adminPage("See the configuration", "/settings/configuration", "");
      case CHANGE_SOURCE ->
          Optional.of(
              filling(
                  remedy,
                  connection == null ? "#" : connection + "/settings",
                  Kind.ADMIN_PAGE,
                  SourceForm.PREFIX));

      case RESUME -> offer("Resume the schedule", connection, "/resume", Kind.POST);

      case REMOVE -> offer("Remove the connection", connection, "/remove", Kind.DIALOG);
      case SHOW_STREAMS, CHANGE_STREAM, TURN_ON, TURN_OFF ->
          adminPage("Edit streams", connection, "/streams");
      case SHOW_RUNS -> page("See the runs", connection, "");
      case SHOW_LOG -> offer("See the log", Finder.log(subject), "", Kind.DIALOG);
      case SYNC -> sync("Sync now", connection, subject, "");
      case ACCEPT -> sync("Apply it anyway", connection, subject, "accept");
      case FORCE -> sync("Sync in full", connection, subject, "force");
      case REVIEW, APPROVE -> page("See what it would change", Finder.held(subject), "");
      case REPAIR -> page("See the likely renames", Finder.table(subject, "/history"), "");
      case KEEP_HISTORY -> adminPage("Keep more history", Finder.table(subject, "/history"), "");
      case PURGE -> adminPage("Purge it too", Finder.table(subject, "/history"), "");
      case DROP_MISSING ->
          offer("See the missing columns", Finder.table(subject, "/missing"), "", Kind.DIALOG);
      case DETACH, SHOW_ROW_IDS -> page("Open the table", Finder.table(subject, ""), "");
      case CHANGE_COLUMN ->
          Optional.ofNullable(Finder.column(subject))
              .map(url -> filling(remedy, url, Kind.DIALOG, ""));
      case CHANGE_TEMPLATE ->
          adminPage("Edit the template", Finder.template(template, "/edit"), "");
      case RENDER, SHOW_RENDERS -> page("Open the template", Finder.template(template, ""), "");
    };
  }

  private static Optional<Offer> page(String label, @Nullable String base, String path) {
    return offer(label, base, path, Kind.PAGE);
  }

  private static Optional<Offer> adminPage(String label, @Nullable String base, String path) {
    return offer(label, base, path, Kind.ADMIN_PAGE);
  }

  private static Optional<Offer> sync(
      String label, @Nullable String connection, Subject subject, String how) {
    return offer(
        label,
        connection,
        Link.to("/sync").with("stream", subject.stream()).with("how", how).toString(),
        Kind.POST);
  }

  private static Optional<Offer> offer(
      String label, @Nullable String base, String path, Kind kind) {
    return Optional.ofNullable(base).map(known -> new Offer(label, known + path, kind, null));
  }

  private static Offer filling(Remedy remedy, String url, Kind kind, String prefix) {
    Map<String, @Nullable String> fields = new LinkedHashMap<>();
    remedy.choices().forEach(choice -> fields.put(prefix + choice.name(), choice.value()));
    String label = remedy.choices().stream().findFirst().map(Offer::label).orElse("Change it");
    return new Offer(label, url, kind, Json.write(fields));
  }

  private static String label(Choice choice) {
    String name = "“" + Labels.words(choice.name()) + "”";
    String value = choice.value();
    if (value == null) {
      return "Set " + name;
    }
    return switch (value) {
      case "" -> "Clear " + name;
      case "true" -> "Turn on " + name;
      case "dmy" -> "Day, month, year";
      case "mdy" -> "Month, day, year";
      case "ymd" -> "Year, month, day";
      default -> "Set %s to %s".formatted(name, Words.shorten(value, 30));
    };
  }
}
