package dev.rowkeep.app.demo;

import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;

/** The files of a made-up shop, edition by edition. */
final class DemoShop {
  private static final List<String> FINISHES = List.of("Oak", "Brass", "Steel", "Walnut", "Copper");
  private static final List<String> GOODS =
      List.of(
          "desk lamp,Lighting",
          "serving tray,Kitchen",
          "stool,Furniture",
          "wall clock,Decor",
          "pepper mill,Kitchen",
          "bookshelf,Furniture",
          "picture frame,Decor");
  static final int RANGE = FINISHES.size() * GOODS.size();
  private static final int ON_SALE = 14;
  private static final int EDITIONS_PER_PRICE = 5;
  private static final int ROWS_WHEN_CUT_SHORT = 3;

  private DemoShop() {}

  /** Each edition drops the oldest product, brings another, and changes a few prices. */
  static String products(int edition, String pictures) {
    return IntStream.range(edition, edition + ON_SALE)
        .mapToObj(turn -> product(turn % RANGE, edition, pictures))
        .collect(joining("", "sku,name,category,price,stock,active,released,photo\n", ""));
  }

  /** Every second edition is cut short, as an export that went wrong would be. */
  static String stock(int edition) {
    return IntStream.range(0, edition % 2 == 0 ? RANGE : ROWS_WHEN_CUT_SHORT)
        .mapToObj(item -> sku(item) + ",Bay " + (item % 4 + 1) + "," + pieces(item) + "\n")
        .collect(joining("", "sku,place,pieces\n", ""));
  }

  static String good(int item) {
    return GOODS.get(item % GOODS.size()).split(",")[0];
  }

  private static String product(int item, int edition, String pictures) {
    int priceChanges = (edition + item) / EDITIONS_PER_PRICE;
    return String.join(
            ",",
            sku(item),
            FINISHES.get(item % FINISHES.size()) + " " + GOODS.get(item % GOODS.size()),
            "$" + (19 + item * 37 % 120 + priceChanges % 4 * 3) + ".90",
            Integer.toString(pieces(item)),
            Boolean.toString(pieces(item) > 0),
            LocalDate.of(2024, 1, 8).plusWeeks(item * 2L).toString(),
            pictures + item + ".png")
        + "\n";
  }

  private static String sku(int item) {
    return "P-" + (101 + item);
  }

  private static int pieces(int item) {
    return (item + 4) * 7 % 49;
  }
}
