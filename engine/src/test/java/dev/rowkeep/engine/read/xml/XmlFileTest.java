package dev.rowkeep.engine.read.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.read.Bench;
import dev.rowkeep.engine.read.Staged;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.SpooledFile;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlFileTest {
  private static final String TWO = "<list><r><id>1</id></r><r><id>2</id></r></list>";

  @TempDir private Path folder;
  private Bench bench;

  @BeforeEach
  void open() {
    bench = new Bench(folder);
  }

  @AfterEach
  void close() {
    bench.close();
  }

  /** With ' for ", in the input and in the answer. */
  private String read(String xml) {
    return bench.read(xml.replace('\'', '"')).replace('"', '\'');
  }

  private String failure(String xml) {
    return Bench.failure(() -> read(xml));
  }

  private static String rss(String items) {
    return "<rss xmlns:g='urn:g'><channel><title>Shop</title><category>a</category><category>b</category>"
        + "<image><url>u</url></image>%s</channel></rss>".formatted(items);
  }

  @Test
  void aMerchantFeedNeedsNoOption() {
    assertThat(
            read(
                rss(
                    """
                    <item><g:id>A1</g:id><title><![CDATA[Pen & <b>]]> ink</title><g:title>Pen</g:title>
                      <g:image> a </g:image><g:image>b</g:image><g:image/>
                      <g:shipping><g:price>4 GBP</g:price></g:shipping></item>
                    <item><g:id>A2</g:id><title/><g:image>c</g:image><g:shipping/></item>""")))
        .isEqualTo(
            "id|title|g:title|image|shipping.price / A1|Pen & <b> ink|Pen|['a','b']|4 GBP"
                + " / A2|~|~|['c']|~");
  }

  @Test
  void feedsAndSitemapsMayHaveOneItemOrNone() {
    assertThat(read(rss("<item><g:id>1</g:id><g:tag>a</g:tag><g:tag>b</g:tag></item>")))
        .isEqualTo("id|tag / 1|['a','b']");
    assertThat(read(rss(""))).isEmpty();
    String atom =
        "<feed xmlns='http://www.w3.org/2005/Atom'><link href='a'/><link href='b'/>%s</feed>";
    assertThat(read(atom.formatted("<entry><id>1</id><link href='x'/></entry>")))
        .isEqualTo("id|link.href / 1|x");
    assertThat(read(atom.formatted(""))).isEmpty();
    assertThat(read("<urlset><url><loc>a</loc></url></urlset>")).isEqualTo("loc / a");
    assertThat(read("<products/>")).isEmpty();
    assertThat(read("<export><generated>today</generated><products count='0'/></export>"))
        .isEmpty();
  }

  @Test
  void theRecordsOfAnExportAreFoundByItsShape() {
    String record = "<order no='1'><lines><line>a</line><line>b</line></lines></order>";
    for (String around :
        List.of(
            "<orders>%s</orders>",
            "<Export><Header><From>x</From></Header><OrderList>%s</OrderList></Export>",
            "<s:Envelope xmlns:s='s'><s:Body><R><status>ok</status><orders>%s</orders></R></s:Body></s:Envelope>",
            "<export><date>today</date>%s</export>")) {
      assertThat(read(around.formatted(record + record)))
          .isEqualTo("no|lines.line / 1|['a','b'] / 1|['a','b']");
    }
    assertThat(read("<orders>" + record + "</orders>")).isEqualTo("no|lines.line / 1|['a','b']");
    assertThat(read("<catalog><book><id>1</id><tag>a</tag><tag>b</tag></book></catalog>"))
        .isEqualTo("id|tag / 1|['a','b']");
    assertThat(read("<rates><rate of='USD'>1.10</rate><rate of='JPY'>160</rate></rates>"))
        .isEqualTo("of|value / USD|1.10 / JPY|160");
    assertThat(read("<data><day><date>2027-01-02</date><count>5</count></day></data>"))
        .isEqualTo("date|count / 2027-01-02|5");
    assertThat(read("<table><row a='1'/><row a='2'/></table>")).isEqualTo("a / 1 / 2");
  }

  @Test
  void doubtsNameTheChoices() {
    String shop =
        "<shop><categories><category id='1'/><category id='2'/></categories>"
            + "<offers><offer id='7'/></offers></shop>";
    assertThat(failure(shop))
        .contains("several kinds", "shop/categories/category, shop/offers/offer");
    assertThat(failure("<x><order><who>A</who><line n='1'/><line n='2'/></order></x>"))
        .contains("x/order, x/order/line");
    assertThat(failure("<product><id>1</id><name>Pen</name></product>")).contains("path: product.");
    assertThat(failure("<order><id>7</id><line n='1'/><line n='2'/></order>"))
        .contains("order, order/line");
    assertThat(failure("<x><shirt name='A'><size n='1'/><size n='2'/></shirt></x>"))
        .contains("x/shirt, x/shirt/size");
    String stock = "<all><book a='1' b='2'/><book a='3' b='4'/><film a='5' b='6'/></all>";
    assertThat(failure(stock)).contains("all/*");
    for (String path : List.of("offer", "/shop/offers/offer", "shop.offers", "//x:offer")) {
      bench.set("records", path);
      assertThat(read(shop)).isEqualTo("id / 7");
    }
    assertThat(read("<shop><offers/></shop>")).isEmpty();
    bench.set("records", "all/*");
    assertThat(read(stock)).isEqualTo("a|b / 1|2 / 3|4 / 5|6");
    assertThat(failure(shop)).contains("no records at 'all/*'");
  }

  @Test
  void attributesListsAndMarkupKeepAllThatWasSent() {
    assertThat(
            read(
                """
                <list xmlns:xsi='http://www.w3.org/2001/XMLSchema-instance'>
                <r id='a'><id>1</id><price in='EUR'>2</price><note>Very <b class='x'>big</b> &amp; red<br/></note>
                  <part n='1'>x</part><part><size>S</size><size>M</size></part></r>
                <r><price xsi:nil='true'/><note>A &amp; B</note><part><size>L</size></part></r>
                <r><note><b>New</b></note></r></list>"""))
        .isEqualTo(
            "@id|id|price|price.in|note|part"
                + " / a|1|2|EUR|Very <b class='x'>big</b> &amp; red<br/>|[{'n':'1','value':'x'},{'size':['S','M']}]"
                + " / ~|~|~|~|A & B|[{'size':['L']}] / ~|~|~|~|<b>New</b>|~");
  }

  @Test
  void whatOnlyALateRecordShowsHoldsForAll() {
    String early = "<r><a>1</a></r>".repeat(11_000);
    bench.stage("<list>" + early + "<r><a>2</a><a>3</a></r></list>");
    assertThat(bench.rows()).hasSize(11_001).startsWith("[\"1\"]").endsWith("[\"2\",\"3\"]");
    assertThat(failure("<list>" + early + "<s><b/></s><s><b/></s></list>")).contains("several");
  }

  @Test
  void aSourceRemembersItsLayout() {
    bench.remembering();
    String order = "<x><order><who>A</who>%s</order>%s</x>";
    String other = "<order><who>B</who></order>";
    assertThat(read(order.formatted("<line n='1'/>", other))).isEqualTo("who|line.n / A|1 / B|~");
    Staged repeats = bench.stage(order.formatted("<line n='1'/><line n='2'/>", ""), "line.n");
    assertThat(repeats.warnings()).map(Warning::code).containsExactly("now-a-list");
    assertThat(read(order.formatted("<line n='1'/>", ""))).isEqualTo("who|line / A|[{'n':'1'}]");
    assertThat(read("<x></x>")).isEmpty();
    assertThat(failure("<x><sale><who>A</who></sale></x>")).contains("no records at 'x/order'");
    assertThat(failure("<x><error>Busy</error></x>")).contains("reports an error");
    assertThat(failure("<x><message>Busy</message></x>")).contains("no records at 'x/order'");
    assertThat(read(order.formatted("<line n='1'/>", ""))).isEqualTo("who|line / A|[{'n':'1'}]");
  }

  @Test
  void pagesAndErrorsAreNeverTables() {
    for (String page :
        List.of(
            "<?xml version='1.0'?><!DOCTYPE html><html><body><p>a</p><p>b</p></body></html>",
            "<!-- x --><html><li>a</li><li>b</li></html>",
            "<br />\n<b>Warning</b>: late\n" + TWO,
            "<table>\n<tr><td>1</td></tr><tr><td>2</td></tr></table>")) {
      assertThat(failure(page)).startsWith("web-page");
    }
    for (String error :
        List.of(
            "<Error><Code>AccessDenied</Code><Message>No</Message></Error>",
            "<errors><error code='1'/><error code='2'/></errors>",
            "<Envelope><Body><Fault><faultcode>1</faultcode></Fault></Body></Envelope>")) {
      assertThat(failure(error)).contains("reports an error");
    }
    assertThat(failure("<r><result><message>Busy</message></result></r>")).contains("not clear");
    assertThat(failure("<r><status>failed</status></r>")).contains("not clear");
    assertThat(failure("<Workbook xmlns='urn:schemas-microsoft-com:office:spreadsheet'/>"))
        .contains("Excel 2003 XML", ".xlsx");
    SpooledFile page = bench.file("a.xls", "<html><table></table></html>".getBytes(UTF_8));
    assertThat(Bench.failure(() -> bench.stage(page))).contains("under the name of an Excel");
    assertThat(read("<DATE>,<OPEN>\n1,2\n")).isEqualTo("<DATE>|<OPEN> / 1|2");
    assertThat(read("<DATE>\t<OPEN>\n1\t2\n")).isEqualTo("<DATE>|<OPEN> / 1|2");
  }

  @Test
  void aFileCutAnywhereFails() {
    byte[] whole =
        "<?xml version=\"1.0\"?>\n<l><r a=\"é\"><![CDATA[x]]>&amp;</r><r/></l>".getBytes(UTF_8);
    for (int length = 5; length < whole.length; length++) {
      SpooledFile cut = bench.file("a.xml", Arrays.copyOf(whole, length));
      assertThat(Bench.failure(() -> bench.stage(cut))).as("at " + length).startsWith("cut-short");
    }
    assertThat(failure("<l>\n<r>A & B</r></l>")).contains("not valid on line 2", "not escaped");
    assertThat(failure(TWO + TWO)).contains("not valid");
    assertThat(failure("<l><g:r/></l>")).contains("prefix");
    assertThat(failure("<l><r>\u000b</r></l>")).contains("control character");
  }

  @Test
  void theDeclaredEncodingCounts() {
    String xml = "\n<?xml version='1.0' encoding='%s'?><l><r>é€</r><r>b</r></l>";
    for (String[] saved :
        new String[][] {
          {"ISO-8859-1", "windows-1252"},
          {"ISO-8859-15", "ISO-8859-15"},
          {"UTF-16", "UTF-16"},
          {"utf-16", "UTF-8"}
        }) {
      byte[] bytes = xml.formatted(saved[0]).getBytes(Charset.forName(saved[1]));
      assertThat(bench.show(bench.stage(bench.file("a", bytes)))).isEqualTo("value / é€ / b");
    }
    SpooledFile wrong = bench.file("a", xml.formatted("UTF-8").getBytes(Charset.forName("cp1252")));
    assertThat(Bench.failure(() -> bench.stage(wrong))).contains("line 2 is not valid UTF-8");
    bench.set("encoding", "windows-1252");
    assertThat(bench.show(bench.stage(wrong))).isEqualTo("value / é€ / b");
  }

  @Test
  void aDoctypeIsHarmless() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "hidden");
    String uses = "<l><r a='&e;'/><r>&e;</r></l>";
    assertThat(read("<!DOCTYPE list SYSTEM '%s'>".formatted(secret.toUri()) + TWO))
        .isEqualTo("id / 1 / 2");
    assertThat(
            read("<!DOCTYPE l SYSTEM '%s' [<!ENTITY e 'Acme'>]>".formatted(secret.toUri()) + uses))
        .isEqualTo("a|value / Acme|~ / ~|Acme");
    String outside = "<!DOCTYPE l [<!ENTITY e SYSTEM '%s'>]>".formatted(secret.toUri());
    assertThat(failure(outside + "<l><r>&e;</r><r/></l>")).contains("does not spell out");
    assertThat(failure("<!DOCTYPE l SYSTEM 'l.dtd'>" + uses)).contains("does not spell out");
    StringBuilder growing = new StringBuilder("<!DOCTYPE l [<!ENTITY e0 'ha'>");
    for (int i = 1; i < 12; i++) {
      growing.append("<!ENTITY e%d '%s'>".formatted(i, ("&e" + (i - 1) + ";").repeat(10)));
    }
    assertThat(failure(growing + "]><l><r>&e11;</r></l>")).startsWith("too-large");
  }

  @Test
  void aFirstPageAndANewRuleAreReported() {
    Staged page = bench.stage("<feed><link rel='next' href='2'/><entry><id>1</id></entry></feed>");
    assertThat(page.warnings()).map(Warning::code).containsExactly("one-page");
    assertThat(page.notices()).map(Notice::id).containsExactly("xml");
  }

  @Test
  void excessIsRefused() {
    assertThat(failure("<x>".repeat(300))).contains("200 levels");
    bench.limit(Option.MAX_CELL, "1KB");
    assertThat(failure("<l><r>%s</r><r/></l>".formatted("x".repeat(200_000)))).contains("MAX_CELL");
    assertThat(failure("<l><r>%s</r><r/></l>".formatted("<t>x</t>".repeat(400_000))))
        .contains("MAX_CELL");
  }
}
