package dev.rowkeep.app.web.table;

import dev.rowkeep.app.web.TablePlace;
import dev.rowkeep.engine.Engine;
import dev.rowkeep.engine.history.Renames;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.run.StreamResult;
import dev.rowkeep.spi.Problem;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What stands between a table and its source, besides what its status has.
 *
 * @param waiting the held run that waits for a decision
 * @param pages the published ones that a rename would bear on
 * @param blocked the templates that cannot render now
 */
public record Notices(
    @Nullable Long waiting,
    List<Renames.Suggestion> renames,
    List<String> pages,
    List<Problem> blocked) {
  static final Notices NONE = new Notices(null, List.of(), List.of(), List.of());

  static Notices of(Engine engine, TablePlace table, Table stored) {
    List<Renames.Suggestion> renames = engine.renames().suggestions(stored);
    StreamResult last = table.stream().last();
    // Asked afresh, since a template may have been remapped after that sync.
    boolean wasBlocked =
        last != null && last.warnings().stream().anyMatch(w -> w.code().equals("template-blocked"));
    return new Notices(
        engine.approvals().waiting(stored).orElse(null),
        renames,
        renames.isEmpty() ? List.of() : engine.views().pagesOver(stored, null),
        wasBlocked
            ? engine.rendering().templates().list(table.reference()).stream()
                .flatMap(template -> Stream.ofNullable(template.obstacle()))
                .toList()
            : List.of());
  }
}
