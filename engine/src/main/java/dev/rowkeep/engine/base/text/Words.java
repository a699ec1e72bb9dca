package dev.rowkeep.engine.base.text;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Small helpers for the sentences that users read. */
public final class Words {
  private static final int LISTED = 8;
  private static final int QUOTED_LENGTH = 60;

  private Words() {}

  public static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** "1 row", "1,200 rows". */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** "just now", "5 minutes ago". */
  public static String ago(Duration age) {
    if (age.toMinutes() < 1) {
      return "just now";
    }
    if (age.toHours() < 1) {
      return count(age.toMinutes(), "minute") + " ago";
    }
    return (age.toDays() < 2 ? count(age.toHours(), "hour") : count(age.toDays(), "day")) + " ago";
  }

  /** "within a minute", "in 2 hours", to the nearest unit. */
  public static String until(Duration wait) {
    if (wait.toMinutes() < 1) {
      return "within a minute";
    }
    long minutes = Math.round(wait.toSeconds() / 60.0);
    long hours = Math.round(minutes / 60.0);
    if (minutes < 60) {
      return "in " + count(minutes, "minute");
    }
    return "in " + (hours < 48 ? count(hours, "hour") : count(Math.round(hours / 24.0), "day"));
  }

  public static String capitalised(String text) {
    return text.isEmpty()
        ? text
        : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1);
  }

  public static String quote(String text) {
    return "'" + shorten(text, QUOTED_LENGTH) + "'";
  }

  /** "'a', 'b' and 'c'", cut short when there are many. */
  public static String quoteAll(Collection<String> items) {
    List<String> shown = new ArrayList<>(items.stream().limit(LISTED).map(Words::quote).toList());
    if (items.size() > LISTED) {
      shown.add(number(items.size() - LISTED) + " more");
    }
    return and(shown);
  }

  public static String and(List<String> items) {
    int last = items.size() - 1;
    return last < 1
        ? String.join("", items)
        : String.join(", ", items.subList(0, last)) + " and " + items.get(last);
  }

  public static String shorten(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length - 1)) + "…";
  }
}
