package dev.rowkeep.app.web;

import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.sync.plan.Sample;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;

/**
 * The rows that a chosen key would leave out.
 *
 * @param tab empty unless the source has several
 */
public record RepeatedKeys(
    String tab, List<String> key, List<Column> columns, Sample.Repeats repeats) {
  /** Answers with a question, unless no row is lost or the form agrees to lose just these. */
  public static boolean asksAbout(Context context, List<RepeatedKeys> all) {
    List<RepeatedKeys> losing = all.stream().filter(each -> each.repeats.count() > 0).toList();
    String agreement =
        FormVersion.of(
            losing.stream()
                .map(each -> List.of(each.tab, each.key, each.repeats.count()))
                .toList());
    if (losing.isEmpty() || agreement.equals(context.formParam("lose"))) {
      return false;
    }
    Html.ask(context, "source/repeats.jte", Map.of("all", losing, "agreement", agreement));
    return true;
  }
}
