package dev.rowkeep.app.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rowkeep.app.CliRunner;
import dev.rowkeep.testkit.MockJson2Video;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** JSON2Video's variables that are numbers, booleans, lists and objects. */
class TypedVariablesTest {
  private static final Map<String, String> TYPES =
      Map.of("price", "number", "sale", "boolean", "tags", "array", "size", "object");

  private final MockJson2Video service = new MockJson2Video();
  private CliRunner cli;

  @BeforeEach
  void connect(@TempDir Path folder) {
    cli = new CliRunner(folder);
    cli.write(
        "shop.csv",
        """
        sku,title,price,sale,tags,size
        a,007,"$1,200.50",Yes,"[""x"", 2]","{""w"": 3}"
        b,true,$5.00,No,,{}
        c,Sofa,$7.00,No,red and blue,{}
        """);
    cli.ok("add", "shop", "shop.csv", "--key", "sku");
  }

  @AfterEach
  void stop() {
    service.close();
  }

  private void save() {
    String options =
        " --api-key %s --api-address %s".formatted(MockJson2Video.KEY, service.address());
    cli.ok(
        ("template add cards shop --json2video Promo --wait 1ms --optional tags" + options)
            .split(" "));
  }

  private List<String> render() {
    cli.run("render", "cards", "--yes");
    return service.submissions().stream()
        .map(JsonNode::toString)
        .map(json -> json.replace("\"", "'"))
        .toList();
  }

  @Test
  void eachGetsItsCellsValueAndARowThatCannotGiveOneIsNotSent() {
    TYPES.forEach(service::setVariable);
    save();

    assertThat(render())
        .containsExactlyInAnyOrder(
            "{'price':1200.5,'sale':true,'size':{'w':3},'tags':['x',2],'title':'007'}",
            "{'price':5.0,'sale':false,'size':{},'tags':[],'title':'true'}");
    assertThat(cli.ok("renders", "cards", "--format", "csv").out())
        .contains("c,invalid", "The variable 'tags' takes a JSON list", "not 'red and blue'");
  }

  @Test
  void aTemplateSavedWithoutTypesKeepsItsTextsUntilItIsSavedAgain() {
    TYPES.keySet().forEach(name -> service.setVariable(name, "string"));
    save();
    TYPES.forEach(service::setVariable);

    assertThat(render()).hasSize(3).anyMatch(sent -> sent.contains("'price':'$1,200.50'"));
    assertThat(cli.ok("sql", "SELECT record FROM rowkeep.templates", "--format", "csv").out())
        .as("the bindings, whose text decides which rows are due")
        .contains("hasDefault\"\":true}")
        .doesNotContain("\"type\"");

    save();
    assertThat(render()).anyMatch(sent -> sent.contains("'price':1200.5"));
  }
}
