package dev.rowkeep.bench;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Locale;
import java.util.SplittableRandom;

/** The seeded rows of a product catalogue, as CSV. 500,000 of them make 98 MB. */
final class Catalog {
  static final String HEADER =
      "sku,name,category,price,stock,active,released,updated_at,zip,barcode,image_url,description\n";
  private static final String[] WORDS =
      ("oak steel linen café compact große travel studio 東京 classic outdoor quiet rapid folding"
              + " lamp desk kettle jacket speaker bottle")
          .split(" ");

  private Catalog() {}

  static SplittableRandom random(int id) {
    return new SplittableRandom(1_000_003L + id);
  }

  static String sku(int id) {
    return "SKU-"
        + Long.toString(id * 2_654_435_761L % 78_364_164_096L, 36).toUpperCase(Locale.ROOT);
  }

  static String row(int id, boolean edited) {
    SplittableRandom r = random(id);
    int cents = 100 + r.nextInt(99_900) + (edited ? 50 : 0);
    long updatedAt =
        edited ? 1_790_000_000L + r.nextInt(86_400) : 1_700_000_000L + r.nextInt(50_000_000);
    String description = description(r);
    return String.join(
            ",",
            sku(id),
            words(r, 3),
            WORDS[r.nextInt(8)],
            money(cents),
            Integer.toString(r.nextInt(5000)),
            Boolean.toString(r.nextInt(10) > 0),
            LocalDate.ofEpochDay(16_000 + r.nextInt(4000)).toString(),
            Instant.ofEpochSecond(updatedAt).toString(),
            padded(r.nextInt(100_000), 5),
            padded(r.nextLong(10_000_000_000_000L), 13),
            "https://img.example.com/" + Long.toHexString(r.nextLong()) + ".jpg",
            description)
        + "\n";
  }

  static String money(int cents) {
    return cents / 100 + "." + padded(cents % 100, 2);
  }

  static String words(SplittableRandom r, int count) {
    StringBuilder text = new StringBuilder(WORDS[r.nextInt(WORDS.length)]);
    for (int i = 1; i < count; i++) {
      text.append(' ').append(WORDS[r.nextInt(WORDS.length)]);
    }
    return text.toString();
  }

  /** Some hold a comma, a quote or a line break, and some are empty. */
  private static String description(SplittableRandom r) {
    String plain = words(r, 3 + r.nextInt(8));
    int kind = r.nextInt(100);
    if (kind < 20) {
      return "\"" + plain + ", " + words(r, 2) + "\"";
    }
    if (kind < 23) {
      return "\"" + plain + " 24\"\" wide\"";
    }
    if (kind < 24) {
      return "\"" + plain + "\n" + words(r, 2) + "\"";
    }
    return kind < 29 ? "" : plain;
  }

  private static String padded(long value, int width) {
    String digits = Long.toString(value);
    return "0".repeat(width - digits.length()) + digits;
  }
}
