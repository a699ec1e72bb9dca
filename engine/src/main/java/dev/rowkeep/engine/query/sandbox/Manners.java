package dev.rowkeep.engine.query.sandbox;

import java.util.regex.Pattern;

/**
 * How a query may behave in the store's own DuckDB, best first. Functions are listed by what is
 * known to be harmless, so one that a later DuckDB adds only makes its query take the slower way.
 */
enum Manners {
  /** It works on its arguments alone, and what it gathers can spill to disk. */
  MODEST,
  /** It can make so much of so little that syncs would lack memory. */
  GREEDY,
  /** It may look at, or act on, the database that it runs in. */
  UNKNOWN;

  private static final Pattern MODEST_FUNCTION =
      anyOf(
          """
          \\W* count(_star|_?if)? f?sum f?avg mean min max (min|max)_by arg_?(min|max) first last
          any_value bool_(and|or) median mode quantile(_cont|_disc)? approx_(count_distinct|quantile)
          stddev(_pop|_samp)? var(iance|_pop|_samp) corr covar_(pop|samp) regr_\\w+ product
          row_number (dense_|percent_)?rank cume_dist ntile lag lead (first|last|nth)_value
          abs sign ceil(ing)? floor round(_even)? trunc mod pow(er)? sqrt cbrt exp ln log(2|10)? pi
          a?(sin|cos|tan) atan2 degrees radians greatest least isnan isinf isfinite random
          if nullif typeof row struct_(pack|extract) list_(value|extract|contains) array_(extract|slice)
          lower upper [lr]?trim len(gth)? strlen left right substr(ing)? reverse concat(_ws)? replace
          translate contains (starts|ends)_with position strpos instr split_part strip_accents chr
          (not_)?i?like_escape regexp_(matches|full_match|extract|replace) url_(en|de)code
          nfc_normalize levenshtein jaro(_winkler)?_similarity md5 sha(1|256) hash hex
          now today current_date get_current_timestamp age date_?(add|diff|part|sub|trunc) time_bucket
          year quarter month week day hour minute second iso(dow|year) dayof(week|month|year) weekday
          (day|month)name last_day epoch(_ms)? make_(date|time|timestamp) strftime (try_)?strptime
          timezone to_(timestamp|years|months|weeks|days|hours|minutes|seconds)
          to_json json_(object|array|extract|extract_string|value|type|valid|exists|array_length)""");

  private static final Pattern GREEDY_FUNCTION =
      anyOf(
          """
          repeat [lr]pad format printf range generate_series unnest list (array|string)_agg listagg
          group_concat histogram (str|string)_split split regexp_(extract_all|split_to_array)
          list_(sort|distinct|transform|filter|concat) array_to_string
          json_(each|tree|keys|group_array|group_object)""");

  private static Pattern anyOf(String patterns) {
    return Pattern.compile(patterns.replaceAll("\\s+", "|"));
  }

  /** Of one node of a parsed query. Its function is empty if it calls none. */
  static Manners of(String nodeType, String function) {
    if (nodeType.equals("RECURSIVE_CTE_NODE") || GREEDY_FUNCTION.matcher(function).matches()) {
      return GREEDY;
    }
    return !nodeType.equals("SHOW_REF") && MODEST_FUNCTION.matcher(function).matches()
        ? MODEST
        : UNKNOWN;
  }

  boolean isWorseThan(Manners other) {
    return compareTo(other) > 0;
  }

  Manners orWorse(Manners other) {
    return isWorseThan(other) ? this : other;
  }
}
