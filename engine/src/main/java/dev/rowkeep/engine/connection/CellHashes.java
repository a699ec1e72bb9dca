package dev.rowkeep.engine.connection;

import dev.rowkeep.engine.read.cell.SpreadsheetErrors;
import dev.rowkeep.engine.read.cell.TypedText;
import dev.rowkeep.spi.StreamInfo;

/** SQL for the keyed hash of a cell. Hashes are stored, so none of this may change. */
public final class CellHashes {

  private final String innerKey;
  private final String outerKey;

  CellHashes(String secret) {
    this.innerKey = secret.substring(0, secret.length() / 2);
    this.outerKey = secret.substring(secret.length() / 2);
  }

  /**
   * Two nested rounds of SHA-256 under separate keys, as in HMAC. Empty cells and spreadsheet
   * errors stay, for the guard to see. So does a hash, which makes it safe to do this twice.
   */
  public String of(String cell, StreamInfo stream) {
    String text = stream.is(StreamInfo.Trait.TYPED_BY_HAND) ? TypedText.trimmed(cell) : cell;
    return """
        CASE WHEN %1$s = '' OR %2$s OR regexp_full_match(%1$s, 'hash_[0-9a-f]{32}') THEN %1$s
        ELSE 'hash_' || left(sha256('%3$s' || sha256('%4$s' || %5$s)), 32) END"""
        .formatted(cell, SpreadsheetErrors.test(cell), outerKey, innerKey, text);
  }
}
