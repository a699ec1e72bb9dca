package dev.rowkeep.engine.manage.derived;

import dev.rowkeep.engine.connection.ComputedSource;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.spi.ReadRequest;
import dev.rowkeep.spi.ReadResult;
import dev.rowkeep.spi.Sink;
import dev.rowkeep.spi.StreamInfo;
import dev.rowkeep.spi.StreamInfo.Trait;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One query, open for a run. It is not run unless its inputs have changed or it is volatile. */
final class QuerySource implements ComputedSource {
  static final String STREAM = StreamInfo.LONE;

  private final Lineage lineage;
  private final String text;
  private @Nullable TableQuery found;

  QuerySource(Lineage lineage, String text) {
    this.lineage = lineage;
    this.text = text;
  }

  @Override
  public List<StreamInfo> discover() {
    return List.of(
        new StreamInfo(
            STREAM,
            List.of(),
            List.of(),
            StreamInfo.WHOLE_READ_MODES,
            null,
            null,
            query().isOrdered() ? Set.of(Trait.SOLE, Trait.ORDERED) : Set.of(Trait.SOLE)));
  }

  /** The mark is taken before the rows are, so a change in between leaves the table behind. */
  @Override
  public ReadResult read(ReadRequest request, Sink sink) {
    return new ReadResult(null, false, query().mark());
  }

  @Override
  public String fingerprint() {
    return query().isVolatile() ? UUID.randomUUID().toString() : query().mark();
  }

  @Override
  public Staged stage(WorkArea work, TextTable table) {
    return new QueryStaging(lineage, text, work, table).run();
  }

  private TableQuery query() {
    if (found == null) {
      TableQuery query = lineage.store().read(sql -> lineage.query(sql, text));
      query.requireInputs();
      found = query;
    }
    return found;
  }
}
