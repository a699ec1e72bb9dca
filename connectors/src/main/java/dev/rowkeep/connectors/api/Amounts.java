package dev.rowkeep.connectors.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.spi.json.JsonSketch;
import dev.rowkeep.spi.json.PageFacts.Fact;
import dev.rowkeep.spi.json.PageFacts.Role;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells a total that adds the records up, as an invoice's does, from one that counts them. */
final class Amounts {
  private static final Pattern MONEY =
      Pattern.compile(
          "(?i).*(currency|amount|price|cost|total|cents|tax|discount|shipping|balance|paid|fee"
              + "|revenue|sales|spend|salary).*|value|sum|vat|eur|usd|gbp");
  private static final Pattern BESIDE_MONEY =
      Pattern.compile(
          "(?i).*(currency|sub_?total|tax|discount|shipping|balance|amount|paid).*|vat"
              + "|(invoice|order|receipt|cart)(_?(id|no|number))?");
  private static final Pattern NUMBERING =
      Pattern.compile("(?i:.*_)?(?i:id|no|number|index|rank)|.*Id");
  private static final Pattern QUANTITY = Pattern.compile("(?i)qty|quantity|count|units|n");

  private final ApiPage first;
  private final Fact total;
  private final Map<String, Double> sums = new HashMap<>();

  Amounts(ApiPage first, Fact total) {
    this.first = first;
    this.total = total;
    for (JsonNode record : Trees.of(first.records().bytes(), first.reply())) {
      double quantity =
          record.properties().stream()
              .filter(field -> QUANTITY.matcher(field.getKey()).matches())
              .mapToDouble(field -> field.getValue().asDouble(1))
              .findFirst()
              .orElse(1);
      for (Map.Entry<String, JsonNode> field : record.properties()) {
        if (!NUMBERING.matcher(field.getKey()).matches()) {
          double value = field.getValue().asDouble();
          sums.merge(field.getKey(), value, Double::sum);
          sums.merge("each " + field.getKey(), value * quantity, Double::sum);
        }
      }
    }
  }

  /** Whether the total may well be an amount, given that there are so many records in all. */
  boolean explain(long records) {
    double stated = total.number();
    if (sums.values().stream().anyMatch(sum -> Math.abs(sum - stated) < 0.005)) {
      return true;
    }
    if (!total.plainName().equals("total") || first.size() == 0) {
      return false;
    }
    boolean holdsMoney = sums.keySet().stream().anyMatch(name -> MONEY.matcher(name).matches());
    Optional<Fact> pages = first.facts().get(Role.PAGES);
    if (pages.isPresent()) {
      return stated > (double) pages.get().number() * first.size()
          && (hasMoneyBesideIt() || (holdsMoney && isNearASum(records)));
    }
    // Beside a page size it counts; and a list that an API cuts off is cut at a round number.
    return first.facts().get(Role.SIZE).isEmpty()
        && (hasMoneyBesideIt() || (records % 5 != 0 && isNearASum(records)));
  }

  private boolean hasMoneyBesideIt() {
    String holder = total.field().substring(0, Math.max(0, total.field().lastIndexOf('.')));
    return List.of(first.sketch(), first.sketch().at(holder).orElse(JsonSketch.NULL)).stream()
        .flatMap(object -> object.fields().keySet().stream())
        .anyMatch(name -> BESIDE_MONEY.matcher(name).matches());
  }

  /** Taxes, discounts and cents lie between an invoice's lines and its total. */
  private boolean isNearASum(long records) {
    return sums.entrySet().stream()
        .filter(sum -> MONEY.matcher(sum.getKey()).matches())
        .mapToDouble(sum -> total.number() / (sum.getValue() * records / first.size()))
        .anyMatch(ratio -> (ratio > 0.3 && ratio < 3) || (ratio > 50 && ratio < 200));
  }
}
