package dev.rowkeep.engine.base.sql;

import dev.rowkeep.engine.base.text.SystemFault;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;

/**
 * Why a statement failed. PostgreSQL gives a code; DuckDB gives only text, which is read here and
 * nowhere else.
 */
public enum StoreFault {
  OUT_OF_MEMORY,
  /** The system refused a read or a write, or there was no room for it. */
  FILES,
  NEWER_FORMAT,
  /** A file that DuckDB was reading as CSV broke its rules or limits. */
  BAD_CSV,
  DISCONNECTED,
  NOT_ALLOWED,
  BUSY,
  /** PostgreSQL counts a table's dropped columns towards its limit. */
  TOO_MANY_COLUMNS,
  OTHER;

  public static StoreFault behind(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      StoreFault fault = cause instanceof SQLException refused ? of(refused) : OTHER;
      if (fault != OTHER) {
        return fault;
      }
    }
    return OTHER;
  }

  /** Whether DuckDB will do nothing more until it is opened again. */
  static boolean isFatal(SQLException failure) {
    return String.valueOf(failure.getMessage()).startsWith("FATAL Error");
  }

  static RowkeepException explain(SQLException cause) {
    String reported = "The store reported: " + firstLine(cause);
    return switch (of(cause)) {
      case OUT_OF_MEMORY ->
          failure(
              "This needs more memory than Rowkeep may use.",
              "Raise ROWKEEP_MEMORY, for example to 1GB, and try again.",
              cause);
      case NEWER_FORMAT ->
          failure(
              "This store's file has a format that this Rowkeep does not know.",
              "Use the newer Rowkeep that wrote it. Nothing was changed.",
              cause);
      case FILES ->
          failure(
              reported,
              lacksRoom(cause) ? SystemFault.DISK_FULL.fix() : SystemFault.fixFor(cause),
              cause);
      case DISCONNECTED ->
          failure(
              reported,
              "Check that its database is running and can be reached, then try again.",
              cause);
      case NOT_ALLOWED ->
          failure(
              reported,
              "Check the password and the rights of the store's user, and that it may write.",
              cause);
      case TOO_MANY_COLUMNS ->
          failure(
              reported,
              "Exclude some columns. Dropped ones count too, until a backup is restored into a new database.",
              cause);
      case BUSY -> failure(reported, "Try again when the store is less busy.", cause);
      case BAD_CSV, OTHER ->
          failure(
              reported,
              "Try again. If it happens again, please report it with this message.",
              cause);
    };
  }

  private static StoreFault of(SQLException failure) {
    String state = String.valueOf(failure.getSQLState());
    String text = firstLine(failure);
    if (failure instanceof SQLTransientConnectionException || state.matches("08...|57P0[1-3]")) {
      return DISCONNECTED;
    }
    if (String.valueOf(failure.getMessage()).contains("newer version of DuckDB")) {
      return NEWER_FORMAT;
    }
    if (lacksRoom(failure) || state.equals("58030") || isSystems(failure, text)) {
      return FILES;
    }
    if (state.matches("28...|42501|25006")) {
      return NOT_ALLOWED;
    }
    if (state.equals("54011")) {
      return TOO_MANY_COLUMNS;
    }
    if (state.matches("40001|40P01|53300|55P03|57014")) {
      return BUSY;
    }
    if (String.valueOf(failure.getMessage()).contains("Out of Memory Error")) {
      return OUT_OF_MEMORY;
    }
    return text.contains("CSV Error") ? BAD_CSV : OTHER;
  }

  private static boolean isSystems(SQLException failure, String text) {
    return text.startsWith("IO Error")
        || (text.matches("(FATAL|TransactionContext) Error.*")
            && SystemFault.behind(failure).isPresent());
  }

  /** DuckDB calls it a lack of memory when what it spills has filled the disk. */
  private static boolean lacksRoom(SQLException failure) {
    return "53100".equals(failure.getSQLState())
        || firstLine(failure).contains("Out of Memory Error: failed to offload");
  }

  /** DuckDB's driver puts a line of its own before the error of a streamed query. */
  private static String firstLine(SQLException failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("^.*pending query result\\RError: ", "")
        .lines()
        .findFirst()
        .orElse("");
  }

  private static RowkeepException failure(String message, String fix, SQLException cause) {
    return new RowkeepException(ErrorCode.STORE, message, fix, cause);
  }
}
