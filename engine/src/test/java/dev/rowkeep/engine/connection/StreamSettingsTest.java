package dev.rowkeep.engine.connection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.connection.StreamChoice.Choices;
import dev.rowkeep.spi.Mode;
import org.junit.jupiter.api.Test;

class StreamSettingsTest {
  private static final String CHOICES =
      "{\"on\":true,\"mode\":\"mirror\",\"key\":[],\"cursor\":null%s}";

  @Test
  void theyAreStoredAsFieldsOfTheStreamsChoices() {
    String stored = CHOICES.formatted(",\"guard\":false");
    Choices unguarded = Choices.of(Mode.MIRROR).with(StreamSettings.NONE.withGuard(false));

    assertThat(Json.read(stored, Choices.class)).isEqualTo(unguarded);
    assertThat(Json.write(unguarded))
        .isEqualTo(
            CHOICES.formatted(
                ",\"guard\":false,\"keyCheck\":\"auto\",\"exclude\":[],\"hash\":[],\"include\":[]"));
  }

  @Test
  void oneThatWasNeverStoredHasItsDefault() {
    assertThat(Json.read(CHOICES.formatted(""), Choices.class).settings().guard()).isTrue();
  }

  @Test
  void anEditThatSetsNoneIsStoredAsSuch() {
    assertThat(Json.read(Json.write(StreamEdit.NONE), StreamEdit.class)).isEqualTo(StreamEdit.NONE);
  }
}
