package dev.rowkeep.app.web;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts advice that was written for the command line in the terms of the pages. */
public final class Wording {
  private record Rule(Pattern pattern, Function<MatchResult, String> replacement) {
    Rule(String pattern, String replacement) {
      this(Pattern.compile(pattern), found -> replacement);
    }
  }

  private static final List<Rule> RULES =
      List.of(
          new Rule("run `rowkeep column [^`]*`", "change the type in the column's menu"),
          new Rule("with `rowkeep column [^`]*`( \\(or [^)]*\\))?", "in the column's menu"),
          new Rule("repeat --key in 'rowkeep edit' to", "a key can"),
          new Rule(": set one with 'rowkeep [^']*'| \\('rowkeep [^']*'\\)", ""),
          new Rule("(, as in| with) 'rowkeep [^']*'", ""),
          new Rule("; 'rowkeep [^']*'[^.]*", ""),
          new Rule("(?<=^|\\. )'rowkeep [^']*'[^.]*\\.", ""),
          new Rule("(sync with|pass) --accept", "apply it anyway"),
          new Rule("pass --keep-tables", "keep the tables"),
          new Rule(" with --(cursor|key|stream)\\b(?! or)", " under Streams"),
          new Rule(
              Pattern.compile("such as --([a-z-]+) (\\S*[^\\s.])"),
              found -> "such as %s, in %s".formatted(found.group(2), setting(found.group(1)))),
          new Rule(
              Pattern.compile("(?:The )?(?<![^ (])--([a-z][a-z-]*)"),
              found -> setting(found.group(1))));

  private Wording() {}

  public static String forPage(String advice) {
    String text = advice;
    for (Rule rule : RULES) {
      text =
          rule.pattern()
              .matcher(text)
              .replaceAll(found -> Matcher.quoteReplacement(rule.replacement().apply(found)));
    }
    return text.strip();
  }

  private static String setting(String name) {
    return "the setting “" + Labels.words(name) + "”";
  }
}
