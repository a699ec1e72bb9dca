package dev.rowkeep.engine.manage.advice;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a goal's words ask for, and what they ask to leave out. */
final class Goal {
  private static final Set<String> FILLER =
      Set.copyOf(
          Terms.of(
              """
              a about across all also an analyse analysis analyze and any are as at be build by can
              dashboard data do does each every find for from get has have how i id in into is it
              its keep know like look make many me month monthly most much my name need new of on or
              our over per report see show so sync table than that the their them there they this
              time to track type understand us want we week weekly what when where which who why
              will with would year"""));
  private static final Set<String> NEGATIONS =
      Set.of("not", "no", "without", "except", "exclude", "excluding", "skip", "ignore");

  /** Before the colon, what people say; after it, what tables about that are usually called. */
  private static final Map<String, Set<String>> USUAL_NAMES =
      usualNames(
          """
          revenue sales sell income earnings: orders invoices payments charges subscriptions refunds sales
          mrr arr recurring: subscriptions plans prices invoices
          churn retention cancel cancellations: subscriptions customers
          customers clients buyers: customers clients
          signups growth activation onboarding: users accounts
          inventory stock catalog catalogue: products inventory stock variants warehouses
          pipeline crm funnel: deals opportunities leads contacts companies
          support helpdesk: tickets conversations
          finance accounting cash billing: invoices payments payouts transactions refunds
          marketing: campaigns leads
          shipping delivery fulfilment fulfillment: shipments deliveries orders
          engineering velocity bugs: issues pull commits releases
          staff headcount hr: employees departments""");

  private final Set<String> wanted = new LinkedHashSet<>();
  private final Set<String> unwanted = new LinkedHashSet<>();

  Goal(String text) {
    for (String clause : text.split("(?i)[.,;:!?()\\n]|\\bbut\\b")) {
      Set<String> words = wanted;
      for (String word : Terms.of(clause.replaceAll("(?i)\\b\\w{2,6}n['’]t\\b", "not"))) {
        if (NEGATIONS.contains(word)) {
          words = unwanted;
        } else if (word.length() > 1 && !FILLER.contains(word)) {
          words.add(word);
        }
      }
    }
    unwanted.removeAll(wanted);
  }

  private static Map<String, Set<String>> usualNames(String table) {
    Map<String, Set<String>> names = new HashMap<>();
    for (String line : table.lines().toList()) {
      String[] sides = line.split(":", 2);
      Terms.of(sides[0]).forEach(word -> names.put(word, Set.copyOf(Terms.of(sides[1]))));
    }
    return names;
  }

  /** A word of the goal that is among these. */
  Optional<String> mentions(Collection<String> terms) {
    return wanted.stream().filter(terms::contains).findFirst();
  }

  /** A word of the goal that tables of this name are usually about. */
  Optional<String> implies(String term) {
    return wanted.stream()
        .filter(word -> USUAL_NAMES.getOrDefault(word, Set.of()).contains(term))
        .findFirst();
  }

  /** Only a whole name counts: "customers who have not ordered items" still needs order_items. */
  boolean excludes(List<String> name) {
    return !name.isEmpty() && unwanted.containsAll(name);
  }
}
