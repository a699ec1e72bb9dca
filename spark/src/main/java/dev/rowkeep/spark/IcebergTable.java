package dev.rowkeep.spark;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.store.table.Checkpoint;
import dev.rowkeep.engine.store.table.Column;
import dev.rowkeep.engine.store.table.Loading;
import dev.rowkeep.engine.store.table.Slot;
import dev.rowkeep.engine.store.table.Table;
import dev.rowkeep.engine.sync.iceberg.Lake;
import dev.rowkeep.engine.sync.iceberg.Lake.Landed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.SupportsPrefixOperations;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** One stream's Iceberg table: Rowkeep's record in it, and the draft of its next version. */
final class IcebergTable {
  private static final Namespace RAW = Namespace.of("raw");
  private static final String RECORD = "rowkeep.record";
  private static final String SNAPSHOT = "rowkeep.snapshot";
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "format-version", "2",
          // A changed row costs a small delete file, where the default would rewrite its data file.
          "write.merge.mode", "merge-on-read",
          "write.metadata.delete-after-commit.enabled", "true");

  private final Catalog catalog;
  private final String name;
  private final String scratchName = UUID.randomUUID().toString();
  private Version version;
  private boolean isStale;

  /** {@code landed} is as it was committed; {@code snapshot} is the one that was current then. */
  private record Version(
      Draft draft, BaseTable table, boolean exists, @Nullable Landed landed, long snapshot) {}

  IcebergTable(Catalog catalog, String name) {
    this.catalog = catalog;
    this.name = name;
    this.version = load();
  }

  static TableIdentifier identifier(String name) {
    return TableIdentifier.of(RAW, name);
  }

  private Version load() {
    boolean exists = catalog.tableExists(identifier(name));
    Draft draft = exists ? draftOfExisting() : draftOfNew();
    BaseTable table = new BaseTable(draft, identifier(name).toString());
    String record = table.properties().get(RECORD);
    Landed landed = record == null ? null : Json.read(record, Landed.class);
    return new Version(draft, table, exists, landed, snapshotId(table));
  }

  private Draft draftOfExisting() {
    TableOperations real = ((BaseTable) catalog.loadTable(identifier(name))).operations();
    TableMetadata now = real.current();
    return new Draft(real, now, now);
  }

  private Draft draftOfNew() {
    try {
      if (catalog instanceof SupportsNamespaces spaces && !spaces.namespaceExists(RAW)) {
        spaces.createNamespace(RAW);
      }
    } catch (AlreadyExistsException byAnotherRun) {
      // That is all that was wanted.
    }
    List<NestedField> fields = new ArrayList<>();
    for (Slot slot : Loading.ALL) {
      fields.add(
          NestedField.optional(fields.size() + 1, slot.name(), ValueCrossing.of(slot).stored()));
    }
    BaseTransaction creation =
        (BaseTransaction)
            catalog
                .buildTable(identifier(name), new Schema(fields))
                .withProperties(DEFAULTS)
                .createTransaction();
    return new Draft(creation.underlyingOps(), null, creation.currentMetadata());
  }

  /** The version that this run last opened or published. */
  private Version version() {
    if (isStale) {
      Version next = load();
      Landed own = version.landed();
      if (own == null || !own.equals(next.landed())) {
        throw new CommitFailedException("Another has committed since.");
      }
      version = next;
      isStale = false;
    }
    return version;
  }

  Lake.Opened describe() {
    Landed landed = version().landed();
    if (landed != null && isAltered()) {
      landed = landed.with(landed.table().withCheckpoint(Checkpoint.NONE));
    }
    return new Lake.Opened(version().exists(), landed);
  }

  Optional<Table> record() {
    return Optional.ofNullable(version().landed()).map(Landed::table);
  }

  /** Whether its rows may not be as Rowkeep left them, as after a rollback. Compaction is fine. */
  boolean isAltered() {
    BaseTable table = version().table();
    String own = table.properties().get(SNAPSHOT);
    Snapshot last = table.currentSnapshot();
    if (own == null || last == null) {
      return own != null;
    }
    for (Snapshot each : SnapshotUtil.currentAncestors(table)) {
      last = each;
      if (!DataOperations.REPLACE.equals(each.operation()) || own.equals("" + each.snapshotId())) {
        return !own.equals("" + each.snapshotId());
      }
    }
    return !own.equals(String.valueOf(last.parentId()));
  }

  /** Its name in Spark SQL, as it is now. */
  String shownAs(String role) {
    return DraftCatalog.show(role, version().table());
  }

  /** Gives the draft these columns. One that changes its type is empty afterwards. */
  void reshape(Table after) {
    BaseTable table = version().table();
    for (Column column : after.columns()) {
      NestedField present = table.schema().findField(column.sql());
      if (present != null && !present.type().equals(ValueCrossing.of(column.slot()).stored())) {
        table.updateSchema().deleteColumn(column.sql()).commit();
      }
    }
    UpdateSchema update = table.updateSchema();
    List<Slot> slots = after.slots();
    boolean changes = false;
    for (int i = slots.size() - 1; i >= 0; i--) {
      Slot slot = slots.get(i);
      if (table.schema().findField(slot.name()) == null) {
        update
            .addColumn(slot.name(), ValueCrossing.of(slot).stored())
            .moveBefore(slot.name(), slots.get(i + 1).name());
        changes = true;
      }
    }
    if (changes) {
      update.commit();
    }
  }

  /** What a snapshot tells any Iceberg client of the run that made it. */
  static Map<String, String> summary(Landed landed) {
    Checkpoint.Cursor cursor = landed.table().checkpoint().cursor();
    return Map.of(
        "rowkeep.run",
        Long.toString(landed.run()),
        "rowkeep.cursor",
        cursor == null ? "" : Objects.toString(cursor.state(), ""));
  }

  void publish(Landed landed) {
    Version from = version();
    BaseTable table = from.table();
    // A REST catalog refuses a stale commit only if that moves the branch.
    if (snapshotId(table) == from.snapshot()) {
      SnapshotUpdate<?> noRows = table.newFastAppend();
      summary(landed).forEach(noRows::set);
      noRows.commit();
    }
    table
        .updateProperties()
        .set(RECORD, Json.write(landed))
        .set(SNAPSHOT, Long.toString(snapshotId(table)))
        .commit();
    from.draft().publish();
    version = new Version(from.draft(), table, true, landed, snapshotId(table));
    isStale = true;
  }

  private static long snapshotId(BaseTable table) {
    return table.currentSnapshot() == null ? 0 : table.currentSnapshot().snapshotId();
  }

  FileIO io() {
    return version.table().io();
  }

  /** Where executors keep this run's staged rows, so that losing an executor loses none. */
  String scratch() {
    return allScratch() + scratchName + "/";
  }

  void clearScratch() {
    delete(scratch());
  }

  /** Also removes what killed runs have left. */
  void sweepScratch() {
    delete(allScratch());
  }

  private String allScratch() {
    return version.table().location() + "/rowkeep-scratch/";
  }

  private void delete(String prefix) {
    ((SupportsPrefixOperations) io()).deletePrefix(prefix);
  }
}
