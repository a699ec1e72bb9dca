package dev.rowkeep.connectors.external;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.testkit.Fuzz;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Command lines as people type them. */
class CommandTest {
  @Test
  void anyWordsSurviveBeingWrittenAndParsed() {
    Random random = Fuzz.random();
    String alphabet = "ab '\"\\$|>;\t\né*";
    for (int round = 0; round < Fuzz.rounds(2000); round++) {
      List<String> words = new ArrayList<>();
      for (int count = 1 + random.nextInt(4); count > 0; count--) {
        StringBuilder word = new StringBuilder();
        random
            .ints(random.nextInt(6), 0, alphabet.length())
            .forEach(i -> word.append(alphabet.charAt(i)));
        words.add(word.toString());
      }
      assertThat(Command.parse(new Command(words).line()).words()).isEqualTo(words);
    }
  }

  @Test
  void onlyAContainerToolsRunIsAContainer() {
    assertThat(Command.parse("sudo /usr/bin/podman container run image").removal("id"))
        .containsExactly("sudo", "/usr/bin/podman", "container", "rm", "--force", "id");
    assertThat(Command.parse("poetry run tap-docker").isContainer()).isFalse();
    assertThat(Command.parse("docker --config x run image").gives("--config")).isFalse();
  }
}
