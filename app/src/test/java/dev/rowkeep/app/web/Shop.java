package dev.rowkeep.app.web;

import static java.util.stream.Collectors.joining;

import dev.rowkeep.testkit.Answer;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** A made-up product sheet. */
final class Shop {
  static final String HEADER = "SKU,Product,Category,Price,In stock,Updated,Page\n";
  private static final List<String> WOODS =
      List.of("Oak", "Walnut", "Birch", "Ash", "Cherry", "Maple", "Pine");
  private static final List<String> THINGS =
      List.of("stool", "desk lamp", "shelf", "side table", "tray", "coat rack");
  private static final List<String> ROOMS =
      List.of("Seating", "Lighting", "Storage", "Tables", "Kitchen", "Hallway");

  private Shop() {}

  static String csv(int rows) {
    return IntStream.range(0, rows).mapToObj(Shop::line).collect(joining("", HEADER, ""));
  }

  static String line(int i) {
    return "HW-%d,%s %s,%s,%d.%s,%d,2026-11-%02d,https://shop.example/p/%d\n"
        .formatted(
            1001 + i,
            WOODS.get(i % 7),
            THINGS.get(i % 6),
            ROOMS.get(i % 6),
            19 + i * 37 % 50 * 4,
            i % 3 == 0 ? "00" : "50",
            (i * 13 + 7) % 40,
            1 + i * 5 % 28,
            1001 + i % 50);
  }

  /** Holds an origin's answer back until the test has seen the wait. */
  static Answer after(CountDownLatch latch, Answer answer) {
    try {
      return latch.await(1, TimeUnit.MINUTES) ? answer : Answer.status(504);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Answer.status(503);
    }
  }
}
