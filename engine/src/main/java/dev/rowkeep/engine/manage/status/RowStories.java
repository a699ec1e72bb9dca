package dev.rowkeep.engine.manage.status;

import dev.rowkeep.engine.connection.TableRef;
import dev.rowkeep.engine.history.Timelines;
import dev.rowkeep.engine.output.render.Render;
import dev.rowkeep.engine.output.render.RenderRecords;
import dev.rowkeep.engine.store.Store;
import java.util.List;

/** A row's timeline, together with the renders made from it. */
public final class RowStories {
  private final Store store;

  /** {@code renders} has those of every template, newest first. */
  public record Story(Timelines.Timeline timeline, List<Render> renders) {}

  public RowStories(Store store) {
    this.store = store;
  }

  /** Every row that has or had this key, given as the cells of its columns. */
  public List<Story> byKey(String table, List<String> key) {
    return new Timelines(store).byKey(table, key).stream().map(row -> story(table, row)).toList();
  }

  public Story byId(String table, long id) {
    return story(table, new Timelines(store).byId(table, id));
  }

  private Story story(String table, Timelines.Timeline timeline) {
    return new Story(
        timeline,
        store.read(
            sql ->
                RenderRecords.ofRow(sql, TableRef.find(sql, table).table().id(), timeline.id())));
  }
}
