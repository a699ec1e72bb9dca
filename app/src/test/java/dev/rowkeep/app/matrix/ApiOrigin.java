package dev.rowkeep.app.matrix;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.LoopbackOrigin;
import dev.rowkeep.testkit.TableModel;
import java.util.List;
import java.util.Map;

/** An API that gives a few records to a page, from a cursor if it is asked to. */
final class ApiOrigin implements Origin {
  private static final int PAGE = 4;

  private final LoopbackOrigin server = new LoopbackOrigin();

  @Override
  public List<String> arguments() {
    return List.of(server.url("items"), "--paging", "offset", "--since-param", "since");
  }

  @Override
  public void hold(Content content) {
    List<Map<String, Object>> records = content.records();
    server.answer(
        request -> {
          long since = Long.parseLong(request.query().getOrDefault("since", "0"));
          List<Map<String, Object>> page =
              records.stream()
                  .filter(record -> Long.parseLong((String) record.get(TableModel.CURSOR)) >= since)
                  .skip(Long.parseLong(request.parameter("offset")))
                  .limit(PAGE)
                  .toList();
          return Answer.json(Json.write(Map.of("data", page)));
        });
  }

  @Override
  public void close() {
    server.close();
  }
}
