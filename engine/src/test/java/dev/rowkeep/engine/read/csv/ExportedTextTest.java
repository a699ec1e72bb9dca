package dev.rowkeep.engine.read.csv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.read.Bench;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.engine.read.StagingTest;
import dev.rowkeep.spi.Warning;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Delimited text as banks, instruments and reporting tools write it. */
class ExportedTextTest extends StagingTest {
  private void assertReads(String... textThenTable) {
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < textThenTable.length; i += 2) {
      softly.assertThat(bench.read(textThenTable[i])).isEqualTo(textThenTable[i + 1]);
    }
    softly.assertAll();
  }

  /** Each is read cell for cell, with its first line as the header. */
  private void assertPlain(String... texts) {
    for (String text : texts) {
      assertReads(text, text.strip().replace(',', '|').replace("\n", " / "));
    }
  }

  private String failure(String text) {
    return Bench.failure(() -> bench.stage(text));
  }

  private List<String> warnings(String text, String... known) {
    return bench.stage(text, known).warnings().stream().map(Warning::code).toList();
  }

  @Test
  void aFirstRowLikeTheDataIsData() {
    assertReads(
        "01/13/2024,-20.00,SHOP\n01/14/2024,50.00,PAY\n",
            "|| / 01/13/2024|-20.00|SHOP / 01/14/2024|50.00|PAY",
        "SHOP;13 Jan 2024;n/a\nPAY;14 Jan 2024;5\n",
            "|| / SHOP|13 Jan 2024|n/a / PAY|14 Jan 2024|5",
        "1,Ann\n2,Bob\n", "| / 1|Ann / 2|Bob",
        "pen,$1.50\nink,$4.00\n", "| / pen|$1.50 / ink|$4.00",
        "Ann,ann@example.org\nBob,bob@example.org\n",
            "| / Ann|ann@example.org / Bob|bob@example.org",
        "5.1,3.5,1.4,setosa\n4.9,3.0,1.4,setosa\n", "||| / 5.1|3.5|1.4|setosa / 4.9|3.0|1.4|setosa",
        "2020,410.5\n2021,412.5\n", "| / 2020|410.5 / 2021|412.5");
    assertThat(warnings("1,Ann\n2,Bob\n")).containsExactly("no-header");
    assertThat(warnings("1,Ann\n2,Bob\n", "", "")).isEmpty();
  }

  @Test
  void yearsDatesAndScalesStayHeaders() {
    assertPlain(
        "land,2023,2024\nFiji,1,2\n",
        "land,2024\nFiji,1500\nPeru,1999\n",
        "2023,2024\n5,6\n",
        "land,2023,2024\nFiji,1990,2010\n",
        "shop,2024-01-01,2024-02-01\nNorth,5,6\n",
        "name,2024-01-01,2024-01-02\nAnn,09:00,10:00\n",
        "size,36,38,40\nshirt,3,5,1\n",
        "0,1,2\n7.5,3.1,9.9\n",
        "age,0-17,18-64,65+\nFiji,5,6,7\n",
        "item,25%,50%\npen,4,7\n",
        "id,5\n1,7\n",
        "Q1 2024,Q2 2024\n5,6\n");
  }

  @Test
  void aFirstRowThatCouldBeEitherIsRefusedUnlessTheTableKnows() {
    String text = "Ann,34\nBob,45\n";
    assertThat(failure(text)).contains("bad-format", "may be data or column names");
    assertThat(bench.read(text, "Ann", "34")).isEqualTo("Ann|34 / Bob|45");
    assertThat(bench.read(text, "Column 1", "", "")).isEqualTo("| / Ann|34 / Bob|45");
    bench.set("header-row", "1");
    assertPlain(text);
  }

  @Test
  void commentsOfAnyLengthAreLeftOut() {
    String table = "year|ppm / 2020|410.5";
    assertReads(
        "# Station, monthly\n" + "# a \"note\n".repeat(9000) + "year,ppm\n2020,410.5\n",
        table,
        "#unit;ppm\r\n#\r\n\r\nyear;ppm\r\n2020;410.5\r\n",
        table,
        "\"# Station, monthly\",\n# by hand,\nyear,ppm\n2020,410.5\n",
        table,
        "# By Ann, today\nname,team\nbob,red\n",
        "name|team / bob|red",
        "# Names\n#\nname\nAnn\n",
        "name / Ann",
        "##format=VCF\n#CHROM\tPOS\nchr1\t5\nchr2\t7\n",
        "#CHROM|POS / chr1|5 / chr2|7");
  }

  @Test
  void aHeaderOrRowMayStartWithTheSameSign() {
    assertPlain(
        "#,name\n1,Ann\n2,Bob\n",
        "#id,name\na,Ann\nb,Bob\n",
        "# of units,name\n3,pen\n4,ink\n",
        "#,name\n#1,Ann\n#2,Bob\nx,Cy\n",
        "#tag\n#sale\nplain\n",
        "colour,name\n#ff0000,red\n");
  }

  @Test
  void tabSeparatedTextMayHaveNoQuoting() {
    String plain = "9\tx\t1\n".repeat(20_000);
    for (String before : List.of("", plain)) {
      for (String rows :
          List.of(
              "1\t\"Big\" Day\t1\n2\t\"Hi\"\t2\n3\tx\t3\n",
              "1\t\"Big Day\t1\n2\tPlain\t2\n3\tSize 12\"\t3\n",
              "1\t\"Big Day\t1\n2\tPlain\t2\n")) {
        assertThat(bench.read("id\ttitle\tn\n" + before + rows))
            .isEqualTo(
                ("id|title|n\n" + before + rows).strip().replace('\t', '|').replace("\n", " / "));
      }
    }
    assertThat(bench.stage("a\tb\n\"x\" y\t1\n").dialect()).contains("tabs, no quoting");
  }

  @Test
  void theQuotingIsRememberedUntilTheFileShowsAnother() {
    bench.remembering();
    assertReads(
        "id\tv\n1\t\"Hi\"\n2\t\"Big\" Day\n", "id|v / 1|\"Hi\" / 2|\"Big\" Day",
        "id\tv\n1\t\"Hi\"\n", "id|v / 1|\"Hi\"",
        "id\tv\n1\t\"\"\"Hi\"\"\"\n", "id|v / 1|\"Hi\"",
        "id\tv\n1\t\"Hi\"\n", "id|v / 1|Hi");
  }

  @Test
  void tabSeparatedTextWithQuotingKeepsIt() {
    assertReads(
        "id\tnote\n1\t\"two\nlines\"\n2\t\"a \"\"b\"\"\"\n", "id|note / 1|two\nlines / 2|a \"b\"",
        "id\tcode\tn\n1\t\"if\n\tthen\"\t5\n", "id|code|n / 1|if\n\tthen|5");
    for (String broken :
        List.of(
            "id\tnote\n1\tok\n2\t\"cut he",
            "id\tnote\n1\t\"two\nlines\"\n2\t\"x\" y\n",
            "id\tnote\n1\t\"a \"\"b\"\"\"\n2\tc\n3\t\"open\n",
            "\"id\"\t\"note\"\n1\tx\n2\ty\n3\t\"open\n",
            "id,note\n1,\"Big\" Day\n")) {
      assertThat(failure(broken)).as(broken).startsWith("bad-quote");
    }
  }

  @Test
  void quotesMayBeEscapedWithABackslash() {
    assertReads(
        "id,note\n1,\"say \\\"hi\\\", ok\"\n2,\"a\\\\b\\n\"\n",
            "id|note / 1|say \"hi\", ok / 2|a\\b\\n",
        "id,size\n1,\"12\\\"\"\n2,\"x\"\n", "id|size / 1|12\" / 2|x",
        "id,note\n1,\"a\\\",b\"\n", "id|note / 1|a\",b",
        "id,path\n1,\"C:\\dir\\\"\n2,\"\\\\host\"\n", "id|path / 1|C:\\dir\\ / 2|\\\\host");
    String large = "id,note\n" + "1,\"\\\\🐀\"\n".repeat(30_000) + "2,\"a\\\",b\"\n";
    assertThat(bench.read(large)).isEqualTo("id|note" + " / 1|\\🐀".repeat(30_000) + " / 2|a\",b");
  }

  @Test
  void quoteAndEscapeCanBeSet() {
    bench.set("quote", "'");
    assertReads("id,v\n1,'it''s, \"so\"'\n", "id|v / 1|it's, \"so\"");
    bench.set("quote", "none").set("escape", "\\");
    assertReads("id,v\n1,\"a\\,b\n", "id|v / 1|\"a,b");
    bench.set("quote", "\"").set("escape", "none");
    assertThat(failure("id\tv\n1\t\"Big\" Day\n")).startsWith("bad-quote");
    bench.set("quote", "ab");
    assertThat(failure("a,b\n")).startsWith("invalid-argument");
  }

  @Test
  void totalsThatAreTheSumsAboveAreLeftOut() {
    String table = "item|n / a|12 / b|3";
    assertReads(
        "item,n\na,12\nb,3\nTotal: Account,15\nTotal: Search,15\n",
        table,
        "item,n\na,12\nb,3\n,15\n",
        table,
        "item,n\na,12\nb,3\nTotal sales,15\n",
        table,
        "item,n\na,12\nb,3\nGrand Total,15\nMade today\n",
        table + " / Made today|~",
        "item;eur;rate\na;1.200,50;4%\nb;-0,25;2%\nSumme;1.200,25;3%\n",
        "item|eur|rate / a|1.200,50|4% / b|-0,25|2%",
        "item,usd,each\na,\"$1,000.33\",5\nb,($2.33),7\nTOTAL,$998.01,6\n",
        "item|usd|each / a|$1,000.33|5 / b|($2.33)|7",
        "zone,item,n\nN,a,1\nN,b,2\nN Total,,3\nS,a,5\n,Subtotal,5\nLand total,,8\nE,a,4\nTotal,,12\n",
        "zone|item|n / N|a|1 / N|b|2 / S|a|5 / E|a|4");
    Staged large = bench.stage("item,n\n" + "a,0.1\n".repeat(30_000) + "Total,3000\n");
    assertThat(large.rows()).isEqualTo(30_000);
    assertThat(large.warnings()).extracting(Warning::code).containsExactly("totals-left-out");
    bench.set("keep-totals", "true");
    assertPlain("item,n\na,12\nb,3\nTotal,15\n");
  }

  @Test
  void rowsThatOnlyResembleTotalsStay() {
    assertPlain(
        "film,n\nAlien,1\nHeat,2\nTotal Recall,3\n",
        "id,firm,n\n1,Shell,5\n2,BP,7\n3,Total,12\n",
        "firm,n\nShell,5\nTotal,9\nBP,7\n",
        "firm,n,staff\nShell,5,10\nBP,7,20\nTotal,12,90\n");
    assertThat(warnings("item,n\na,12\nb,3\nTotal,16\n")).containsExactly("totals-row");
    assertThat(warnings("item,n\nTotal,15\na,12\nb,3\n")).containsExactly("totals-row");
    assertReads("firm,n\nShell,5\nTotal,9\nBP,7\nSum,21\n", "firm|n / Shell|5 / Total|9 / BP|7");
  }

  @Test
  void jsonMayFollowAComment() {
    for (String comment : List.of("// today\n", "# today\n", "/* a\nb */ ")) {
      assertReads(comment + "{\"k\": 1}\n{\"k\": 2}\n", "k / 1 / 2");
    }
  }
}
