package dev.rowkeep.spi.json;

import java.util.Set;

/** What JSON's fields are commonly called. Letter case and punctuation do not count. */
final class FieldNames {
  private static final Set<String> RECORDS =
      words(
          """
          data items results result records rows hits docs documents entries value values content
          elements features nodes edges objects list lines lineitems hydramember""");

  private static final Set<String> ASIDES =
      words(
          """
          errors warnings links link meta metadata paging pagination pageable sort included includes
          facets aggregations shards""");

  private static final Set<String> COLUMNS =
      words(
          "columns cols columnheaders columnnames fields fieldnames headers header keys schema meta");

  private static final Set<String> ENVELOPE =
      words(
          """
          status statuscode code ok success message msg detail error took time timestamp version
          apiversion kind object etag requestid url href self""");

  private static final Set<String> IDS = words("id uuid");

  private FieldNames() {}

  static Set<String> words(String spaced) {
    return Set.of(spaced.split("\\s+"));
  }

  static String plain(String name) {
    StringBuilder letters = new StringBuilder(name.length());
    for (int i = 0; i < name.length(); i++) {
      if (Character.isLetterOrDigit(name.charAt(i))) {
        letters.append(Character.toLowerCase(name.charAt(i)));
      }
    }
    return letters.toString();
  }

  static boolean holdsRecords(String name) {
    return RECORDS.contains(plain(name));
  }

  static boolean isAside(String name) {
    return ASIDES.contains(plain(name));
  }

  static boolean holdsColumns(String name) {
    return COLUMNS.contains(plain(name));
  }

  static boolean holdsLinks(String name) {
    return plain(name).equals("links") || plain(name).equals("link");
  }

  static boolean listsFacts(String name) {
    return holdsColumns(name) || holdsLinks(name);
  }

  static boolean isId(String name) {
    return IDS.contains(plain(name));
  }

  /** Whether it tells of the reply, and not of any thing that the reply describes. */
  static boolean isEnvelope(String name) {
    return ENVELOPE.contains(plain(name)) || isAside(name) || PageFacts.knows(name);
  }
}
