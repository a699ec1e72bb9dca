package dev.rowkeep.bench;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The kinds of table that are timed. A row depends on its id alone, and an edit changes its price.
 * Each kind has a text column "name" and a number column "price", so the same queries suit all.
 */
enum TableShape {
  CATALOG("the catalogue", 1, "sku") {
    @Override
    String header() {
      return Catalog.HEADER;
    }

    @Override
    String row(int id, boolean edited) {
      return Catalog.row(id, edited);
    }
  },

  WIDE("300 columns", 0.096, "id") {
    @Override
    String header() {
      return IntStream.rangeClosed(4, WIDE_COLUMNS)
          .mapToObj(column -> "answer " + column)
          .collect(joining(",", "id,name,price,", "\n"));
    }

    @Override
    String row(int id, boolean edited) {
      SplittableRandom random = Catalog.random(id);
      StringBuilder row = start(id, edited, random);
      for (int column = 4; column <= WIDE_COLUMNS; column++) {
        row.append(',').append(random.nextInt(10) == 0 ? "" : answer(column, random));
      }
      return row.append('\n').toString();
    }
  },

  LONG_TEXT("long text", 0.01, "id") {
    @Override
    String header() {
      return "id,name,price,body\n";
    }

    @Override
    String row(int id, boolean edited) {
      SplittableRandom random = Catalog.random(id);
      StringBuilder row = start(id, edited, random).append(",\"");
      for (int left = 1 + random.nextInt(54); left > 0; left--) {
        row.append(Catalog.words(random, 70))
            .append(", \"\"")
            .append(Catalog.words(random, 30))
            .append("\"\".\n");
      }
      return row.append("End.\"\n").toString();
    }
  },

  /** One row in 50 repeats the one before it. */
  NO_KEY("no key", 1) {
    @Override
    String header() {
      return Catalog.HEADER;
    }

    @Override
    String row(int id, boolean edited) {
      return Catalog.row(id % 50 == 49 ? id - 1 : id, edited);
    }
  },

  /** Each product is in five shops in each of four weeks. */
  COMPOSITE_KEY("a composite key", 0.94, "shop", "week", "sku") {
    @Override
    String header() {
      return "shop,week," + Catalog.HEADER;
    }

    @Override
    String row(int id, boolean edited) {
      String own = Catalog.row(id, edited);
      return (1 + id % 5)
          + ","
          + LocalDate.ofEpochDay(20_000 + 7L * (id / 5 % 4))
          + ","
          + Catalog.sku(id / 20)
          + own.substring(own.indexOf(','));
    }
  };

  private static final int WIDE_COLUMNS = 300;

  private final String label;
  private final double rowsPerCatalogRow;
  private final String key;

  TableShape(String label, double rowsPerCatalogRow, String... key) {
    this.label = label;
    this.rowsPerCatalogRow = rowsPerCatalogRow;
    this.key = String.join(" ", key);
  }

  abstract String header();

  abstract String row(int id, boolean edited);

  String label() {
    return label;
  }

  List<String> key() {
    return key.isEmpty() ? List.of() : List.of(key.split(" ", -1));
  }

  /** A row's price in the first version. No cell before it holds a comma. */
  String price(int id) {
    int column = List.of(header().split(",", -1)).indexOf("price");
    return row(id, false).split(",", -1)[column];
  }

  /** How many rows make a file as large as a catalogue of that many. */
  int rowsAsLargeAs(int catalogRows) {
    return (int) Math.max(500, Math.round(catalogRows * rowsPerCatalogRow));
  }

  private static StringBuilder start(int id, boolean edited, SplittableRandom random) {
    return new StringBuilder()
        .append(id + 1)
        .append(',')
        .append(Catalog.words(random, 3))
        .append(',')
        .append(Catalog.money(100 + random.nextInt(99_900) + (edited ? 50 : 0)));
  }

  private static String answer(int column, SplittableRandom random) {
    return switch (column % 5) {
      case 0 -> Integer.toString(random.nextInt(100_000));
      case 1 -> Catalog.money(random.nextInt(100_000));
      case 2 -> LocalDate.ofEpochDay(16_000 + random.nextInt(4000)).toString();
      case 3 -> Boolean.toString(random.nextBoolean());
      default -> Catalog.words(random, 1);
    };
  }
}
