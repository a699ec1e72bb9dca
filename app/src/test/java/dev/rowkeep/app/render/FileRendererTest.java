package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.connectors.render.FileRenderer;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Blueprint;
import dev.rowkeep.spi.render.Output;
import dev.rowkeep.spi.render.Renderer;
import dev.rowkeep.testkit.FakeJob;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.SAXException;

class FileRendererTest extends WithGuardedHttp {
  @Override
  protected Renderer renderer() {
    return new FileRenderer();
  }

  @Override
  protected Map<String, String> settings() {
    return Map.of("file", "<p title='{{title}}' lang=\"{{title}}\">{{title}}</p>");
  }

  @Override
  protected Map<String, String> redesigned() {
    return with("type", "svg");
  }

  @Override
  protected String titleIn(Output output, FakeJob job) throws IOException {
    try {
      return DocumentBuilderFactory.newInstance()
          .newDocumentBuilder()
          .parse(new ByteArrayInputStream(output.bytes()))
          .getDocumentElement()
          .getTextContent();
    } catch (ParserConfigurationException | SAXException e) {
      throw new IOException(e);
    }
  }

  private String fill(String type, String template, String title) {
    return text(maker(Map.of("file", template, "type", type)).make(job(title)));
  }

  @Test
  void eachTypeHasItsOwnEscaping() throws IOException {
    assertThat(fill("text", "\uFEFF{{title}}", "<a> & *b*")).isEqualTo("<a> & *b*");
    assertThat(fill("html", "{{{title}}}", "<b>x</b>")).isEqualTo("<b>x</b>");
    assertThat(fill("markdown", "{{title}}", "[a](b) *c* <i>|\n# d"))
        .isEqualTo("\\[a\\]\\(b\\) \\*c\\* \\<i\\>\\|<br>\\# d");
    assertThat(fill("markdown", "{{title}}", "1. x")).isEqualTo("1\\. x");
    assertThat(fill("markdown", "{{title}}", "- x")).isEqualTo("\\- x");
    assertThat(fill("markdown", "{{title}}", "12.50")).isEqualTo("12.50");
    FakeJob job = job("a\u0001b");
    assertThat(titleIn(maker(redesigned()).make(job), job)).isEqualTo("a\uFFFDb");
  }

  @Test
  void findsEveryVariable() {
    String template =
        "{{[Unit price]}} {{größe}} {{log}} {{#if a}}{{{b}}}{{else if c}}{{d}}{{else}}{{e}}{{/if}} {{#eq f 'x'}}{{g}}{{/eq}} {{#if (eq h 'y')}}{{/if}} {{! no }}";

    assertThat(inspect(Map.of("file", template)).variables())
        .extracting(Blueprint.Variable::name)
        .containsExactlyInAnyOrder(
            "Unit price", "größe", "log", "a", "b", "c", "d", "e", "f", "g", "h");
    assertThat(
            text(
                maker(Map.of("file", template))
                    .make(
                        new FakeJob(
                            folder(),
                            Map.of(
                                "Unit price",
                                "3",
                                "log",
                                "L",
                                "a",
                                "",
                                "c",
                                "1",
                                "d",
                                "D",
                                "f",
                                "x",
                                "g",
                                "G")))))
        .startsWith("3  L D G");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{{> other}}",
        "{{embedded 'x'}}",
        "{{title.class.name}}",
        "{{this}}",
        "{{#each title}}x{{/each}}",
        "{{#title}}x{{/title}}",
        "{{#if title}}",
        "{{Unit price}}"
      })
  void refusesWhatIsNotAboutTheRow(String template) {
    assertThatThrownBy(() -> inspect(Map.of("file", template)))
        .isInstanceOfSatisfying(
            RowkeepException.class,
            e -> assertThat(e.problem().fix()).contains("{{[Unit price]}}"));
  }
}
