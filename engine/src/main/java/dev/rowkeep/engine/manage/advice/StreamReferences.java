package dev.rowkeep.engine.manage.advice;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Which streams refer to which: by foreign keys, or else by columns named like customer_id. */
final class StreamReferences {
  private final Map<String, Set<String>> parents = new HashMap<>();
  private final Map<String, Set<String>> children = new HashMap<>();

  StreamReferences(List<Candidate> streams) {
    Map<List<String>, String> byTerms = new HashMap<>();
    streams.forEach(stream -> byTerms.putIfAbsent(Terms.ofStream(stream.name()), stream.name()));
    for (Candidate stream : streams) {
      if (stream.facts() != null) {
        stream.facts().references().forEach(parent -> add(stream.name(), parent));
      }
      for (String column : stream.columns()) {
        List<String> terms = Terms.of(column);
        int last = terms.size() - 1;
        String parent =
            last > 0 && terms.get(last).equals("id") ? byTerms.get(terms.subList(0, last)) : null;
        if (parent != null) {
          add(stream.name(), parent);
        }
      }
    }
  }

  private void add(String child, String parent) {
    if (!child.equals(parent)) {
      parents.computeIfAbsent(child, unused -> new TreeSet<>()).add(parent);
      children.computeIfAbsent(parent, unused -> new TreeSet<>()).add(child);
    }
  }

  Set<String> parentsOf(String stream) {
    return parents.getOrDefault(stream, Set.of());
  }

  Set<String> childrenOf(String stream) {
    return children.getOrDefault(stream, Set.of());
  }
}
