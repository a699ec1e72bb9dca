package dev.rowkeep.spark;

import dev.rowkeep.engine.base.sql.Queries;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.table.Slot;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Rows that lie in files beside the table, where executors run DuckDB's SQL on them. */
record Pieces(Cluster cluster, List<Piece> all) implements Queries {
  Pieces and(Pieces more) {
    return new Pieces(cluster, Stream.concat(all.stream(), more.all().stream()).toList());
  }

  /** For queries that give few rows, since those come to the driver. */
  @Override
  public long each(String query, Sql.Visitor visitor) {
    if (all.isEmpty()) {
      return 0;
    }
    TaskSetup site = cluster.site();
    List<byte[]> answers =
        cluster
            .spread(all)
            .map(
                piece -> {
                  TaskArea area = TaskArea.ofThisTask(site);
                  area.fetch(piece);
                  return Files.readAllBytes(area.toFile(query));
                })
            .collect();
    long rows = 0;
    try (TaskArea here = new TaskArea(site)) {
      for (byte[] answer : answers) {
        rows +=
            here.sql().each(TaskArea.rowsIn(Files.write(here.spool().newPath(), answer)), visitor);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  /** Hands Spark the rows of a query that gives these slots by name. */
  Dataset<Row> toSpark(List<Slot> slots, String query) {
    TaskSetup site = cluster.site();
    String select = "SELECT %s FROM (%s)".formatted(ValueCrossing.leavingDuckDb(slots), query);
    boolean[] numbers = new boolean[slots.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = ValueCrossing.of(slots.get(i)).isNumber();
    }
    JavaRDD<Row> rows =
        cluster
            .spread(all)
            .flatMap(
                piece -> {
                  TaskArea area = TaskArea.ofThisTask(site);
                  area.fetch(piece);
                  ResultSet result = area.sql().jdbc().createStatement().executeQuery(select);
                  return Stream.generate(() -> next(result, numbers))
                      .takeWhile(Optional::isPresent)
                      .map(Optional::orElseThrow)
                      .iterator();
                });
    return cluster
        .spark()
        .createDataFrame(
            rows, StructType.fromDDL(ValueCrossing.definition(slots, ValueCrossing::sparkName)))
        .selectExpr(ValueCrossing.enteringSpark(slots));
  }

  private static Optional<Row> next(ResultSet result, boolean[] numbers) {
    try {
      if (!result.next()) {
        return Optional.empty();
      }
      @Nullable Object[] cells = new Object[numbers.length];
      for (int i = 0; i < cells.length; i++) {
        Object cell = numbers[i] ? (Object) result.getLong(i + 1) : result.getString(i + 1);
        cells[i] = result.wasNull() ? null : cell;
      }
      return Optional.of(RowFactory.create(cells));
    } catch (SQLException e) {
      throw new TaskFailure(Sql.failure(e).problem());
    }
  }
}
