package dev.rowkeep.engine.sync.plan;

import dev.rowkeep.engine.connection.StreamChoice;
import dev.rowkeep.engine.store.table.Names;
import java.util.regex.Pattern;

/** Recognises the bookkeeping columns that another pipeline left in a source. */
public final class ForeignLoadingColumns {
  private static final Pattern LOADING =
      Pattern.compile(
          String.join(
              "|",
              "_airbyte_(raw_id|extracted_at|meta|generation_id|loaded_at|ab_id|emitted_at"
                  + "|normalized_at|unique_key|.+_hashid)",
              "_ab_cdc_(updated_at|lsn|log_file|log_pos|cursor)",
              "_fivetran_(synced|id|index|start)",
              "_sdc_(extracted_at|received_at|batched_at|sequence|table_version|source_key_.+"
                  + "|level_\\d+_id|primary_key|sync_started_at)",
              "_dlt_(id|load_id|parent_id|list_idx|root_id|valid_from)",
              "_sling_(loaded_at|synced_at|stream_url|row_num|row_id|exec_id|cdc_seq)",
              "_rk_(id|position|added_at|added_run|changed_at|changed_run|key|hash|occurrence"
                  + "|spelling)"));

  private ForeignLoadingColumns() {}

  /**
   * Whether a column is left behind. Those that mark deleted or superseded rows, such as
   * _fivetran_deleted and _dlt_valid_to, are not listed: without them such rows would look live.
   */
  public static boolean isLeftBehind(String header, StreamChoice stream) {
    String folded = Names.fold(header);
    return LOADING.matcher(folded).matches()
        && stream.columnsInUse().stream().map(Names::fold).noneMatch(folded::equals);
  }
}
