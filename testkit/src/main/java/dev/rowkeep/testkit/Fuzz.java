package dev.rowkeep.testkit;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.RowkeepException;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * What the fuzz tests share. {@code -Drowkeep.fuzz.times=N} makes them N times as long, and {@code
 * -Drowkeep.fuzz.seed=N} gives them other input.
 */
public final class Fuzz {
  private static final String[] AWKWARD = {
    "\"", "'", "\\", " ", "\n", "\r", "\t", "\0", "%", "#", "-", ".", ",", "0", "é", "İ", "😀",
    "\uFEFF", "\u00a0"
  };

  private Fuzz() {}

  public static Random random() {
    return new Random(Long.getLong("rowkeep.fuzz.seed", 1));
  }

  public static int rounds(int usual) {
    return usual * Integer.getInteger("rowkeep.fuzz.times", 1);
  }

  public static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  /** Up to {@code most} pieces, each one of the words or a character that often causes trouble. */
  public static String text(Random random, int most, String... words) {
    StringBuilder text = new StringBuilder();
    for (int left = random.nextInt(most + 1); left > 0; left--) {
      text.append(pick(random, words.length > 0 && random.nextInt(3) > 0 ? words : AWKWARD));
    }
    return text.toString();
  }

  /** Makes one to three cuts, repeats or insertions. */
  public static String mutate(Random random, String text, String... words) {
    String result = text;
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      int length = result.codePointCount(0, result.length());
      int first = random.nextInt(length + 1);
      int from = result.offsetByCodePoints(0, first);
      int to = result.offsetByCodePoints(from, Math.min(length - first, random.nextInt(6)));
      String span = result.substring(from, to);
      String put = text(random, 2, words);
      result =
          result.substring(0, from)
              + pick(random, "", span + span, put, put + span)
              + result.substring(to);
    }
    return result;
  }

  /** False if the input was refused with a cause and a next step. Any other failure is a fault. */
  public static boolean isAccepted(String input, Runnable parse) {
    try {
      parse.run();
      return true;
    } catch (RowkeepException e) {
      Problem problem = e.problem();
      if (problem.code() == ErrorCode.STORE
          || problem.code() == ErrorCode.INTERNAL
          || problem.fix().isBlank()) {
        throw new AssertionError("No clear refusal of: " + visible(input), e);
      }
      return false;
    } catch (RuntimeException | AssertionError e) {
      throw new AssertionError("Failed on: " + visible(input), e);
    }
  }

  public static String visible(String input) {
    return Pattern.compile("[^ -~]")
        .matcher(input)
        .replaceAll(found -> "<%x>".formatted(found.group().codePointAt(0)));
  }
}
