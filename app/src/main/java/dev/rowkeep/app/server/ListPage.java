package dev.rowkeep.app.server;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import io.javalin.http.Context;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Which part of a list a request asks for. Pages count from 1. */
public record ListPage(long page, int limit) {
  static final int DEFAULT_LIMIT = 100;
  static final int MAX_LIMIT = 1000;

  /** Some items, and how many there are in all. */
  public record Slice<T>(List<T> items, long total) {}

  public static ListPage of(Context context) {
    long limit = Requests.number(context, "limit").orElse((long) DEFAULT_LIMIT);
    long page = Requests.number(context, "page").orElse(1L);
    if (page < 1 || limit < 1 || limit > MAX_LIMIT) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "Pages count from 1, and hold from 1 to %s items.".formatted(Words.number(MAX_LIMIT)),
          "Give such a limit, and follow the Link header for more.");
    }
    return new ListPage(page, (int) limit);
  }

  /** How many items come before this page. */
  public long offset() {
    return (page - 1) * limit;
  }

  public <T> Slice<T> cut(List<T> all) {
    return new Slice<>(all.stream().skip(offset()).limit(limit).toList(), all.size());
  }

  /** Sets the headers that give the total and, if there is one, the next page. */
  public void announce(Context context, long total) {
    context.header("X-Total-Count", Long.toString(total));
    if (offset() + limit < total) {
      Map<String, List<String>> parameters = new TreeMap<>(context.queryParamMap());
      parameters.put("page", List.of(Long.toString(page + 1)));
      StringJoiner query = new StringJoiner("&");
      parameters.forEach(
          (name, values) ->
              values.forEach(
                  value -> query.add(Responses.escape(name) + "=" + Responses.escape(value))));
      context.header("Link", "<%s?%s>; rel=\"next\"".formatted(context.path(), query));
    }
  }
}
