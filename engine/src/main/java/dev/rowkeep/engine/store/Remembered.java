package dev.rowkeep.engine.store;

import dev.rowkeep.engine.base.sql.Sql;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/**
 * A read of Rowkeep's records whose answers stand until the store's next commit. Every page asks
 * for some, and DuckDB takes a millisecond or more to plan each query.
 */
public final class Remembered<K, V> {
  private static final int MOST_ANSWERS = 8;

  private record Answer<V>(Object mark, V value) {}

  private final Store store;
  private final BiFunction<Sql, K, V> reader;
  private final Map<K, Answer<V>> answers = new ConcurrentHashMap<>();

  /** {@code reader} must go by the store and the key alone, and nobody may change what it gives. */
  public Remembered(Store store, BiFunction<Sql, K, V> reader) {
    this.store = store;
    this.reader = reader;
  }

  /** Not for use within another read or write. */
  public V get(K key) {
    Object mark = store.changeMark();
    Answer<V> answer = answers.get(key);
    if (answer == null || !answer.mark().equals(mark)) {
      answer = new Answer<>(mark, store.read(sql -> reader.apply(sql, key)));
      if (answers.size() >= MOST_ANSWERS) {
        answers.clear();
      }
      answers.put(key, answer);
    }
    return answer.value();
  }
}
