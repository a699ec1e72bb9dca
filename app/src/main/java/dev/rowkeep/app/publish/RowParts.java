package dev.rowkeep.app.publish;

import dev.rowkeep.engine.output.publish.PublicPage;
import dev.rowkeep.engine.output.view.ShownRow;
import dev.rowkeep.spi.ColumnType;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The places of the columns that lead a card, or a row on a phone. -1 stands for none. */
public record RowParts(int picture, int headline, int price) {
  private static final Pattern NAME =
      Pattern.compile("(?i)(?:.*[ _.])?(?:name|title)|product|item|titel|titre|nom|nombre");
  private static final Pattern CODE = Pattern.compile("(?i)(?:.*[ _.])?(?:sku|id|code|ean|ref)");
  private static final Pattern PRICE = Pattern.compile("(?i).*(?:price|preis|prix|precio).*");
  private static final Pattern MONEY = Pattern.compile("\\p{Sc}\\h?\\d.*|.*\\d\\h?\\p{Sc}");

  static RowParts of(List<PublicPage.Heading> columns, List<ShownRow> rows) {
    int count = columns.size();
    IntPredicate isText = i -> columns.get(i).type() == ColumnType.TEXT;
    int picture = first(count, i -> columns.get(i).type() == ColumnType.IMAGE);
    int headline =
        first(
            count,
            isText.and(i -> NAME.matcher(columns.get(i).name()).matches()),
            isText.and(i -> !CODE.matcher(columns.get(i).name()).matches()),
            isText,
            i -> i != picture);
    IntPredicate isFree = i -> i != headline && i != picture;
    int price =
        first(
            count,
            isFree.and(i -> PRICE.matcher(columns.get(i).name()).matches()),
            isFree.and(i -> rows.stream().anyMatch(row -> isMoney(row.items().get(i)))));
    return new RowParts(picture, headline, price);
  }

  /** The name of the part that this column plays. */
  public String at(int column) {
    return column == picture
        ? "picture"
        : column == headline ? "headline" : column == price ? "price" : "detail";
  }

  String headline(ShownRow row) {
    return headline < 0 ? "" : row.items().get(headline).cell().shown();
  }

  private static boolean isMoney(ShownRow.Item item) {
    return item.cell().shown().length() < 20 && MONEY.matcher(item.cell().shown()).matches();
  }

  /** The first column that passes the earliest test that any passes. */
  private static int first(int count, IntPredicate... tests) {
    return Stream.of(tests)
        .flatMapToInt(test -> IntStream.range(0, count).filter(test))
        .findFirst()
        .orElse(-1);
  }
}
