package dev.rowkeep.connectors.database;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/**
 * Many keys as one text, which takes a tenth of the memory that objects would. A key that was added
 * lately is not added again, but others may repeat.
 */
final class PackedKeys {
  private static final int REMEMBERED = 1024;
  private static final int BATCH = 50_000;

  private final int parts;

  /** Each cell follows its length, in digits of base 128 whose last is below 128. */
  private final StringBuilder cells = new StringBuilder();

  private final Set<List<String>> recent = new HashSet<>();
  private int size;

  PackedKeys(int parts) {
    this.parts = parts;
  }

  void add(List<String> key) {
    if (recent.size() == REMEMBERED) {
      recent.clear();
    }
    if (!recent.add(key)) {
      return;
    }
    for (String cell : key) {
      int length = cell.length();
      for (; length >= 128; length /= 128) {
        cells.append((char) (128 + length % 128));
      }
      cells.append((char) length).append(cell);
    }
    size++;
  }

  int size() {
    return size;
  }

  int characters() {
    return cells.length();
  }

  /** The keys, unpacked some thousands at a time. */
  Iterable<List<List<String>>> batches() {
    return Batches::new;
  }

  private final class Batches implements Iterator<List<List<String>>> {
    private int at;

    @Override
    public boolean hasNext() {
      return at < cells.length();
    }

    @Override
    public List<List<String>> next() {
      List<List<String>> batch = new ArrayList<>();
      String[] key = new String[parts];
      while (hasNext() && batch.size() < BATCH) {
        for (int part = 0; part < parts; part++) {
          key[part] = nextCell();
        }
        batch.add(List.of(key));
      }
      return batch;
    }

    private String nextCell() {
      int length = 0;
      char digit;
      int weight = 1;
      do {
        digit = cells.charAt(at++);
        length += digit % 128 * weight;
        weight *= 128;
      } while (digit >= 128);
      at += length;
      return cells.substring(at - length, at);
    }
  }
}
