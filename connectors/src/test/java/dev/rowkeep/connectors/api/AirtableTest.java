package dev.rowkeep.connectors.api;

import static dev.rowkeep.testkit.saas.MockSaas.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.Field;
import dev.rowkeep.testkit.RecordingSink;
import dev.rowkeep.testkit.saas.MockAirtable;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class AirtableTest extends SaasContract<MockAirtable> {
  private static final String TABLE = "Plans / 2024";

  AirtableTest() {
    super(new MockAirtable(), "airtable:" + MockAirtable.BASE, TABLE);
    mock.addField(TABLE, "v", "singleLineText");
  }

  @Override
  protected boolean hasEmptyText() {
    return false;
  }

  @Test
  void everyFieldIsAColumnHoweverEmpty() {
    mock.addField(TABLE, "Done", "checkbox");
    mock.addField(TABLE, "id", "autoNumber");
    mock.addField(TABLE, "Sum", "formula");
    mock.seed(TABLE, json("{id: 'rec1', Done: false, Sum: {error: '#ERROR!'}}"));

    RecordingSink sink = all(TABLE);

    assertThat(sink.fields())
        .extracting(Field::name)
        .containsExactly("id", "createdTime", "v", "Done", "fields.id", "Sum");
    assertThat(sink.received().get(0)).containsSubsequence(null, "false", "#ERROR!");
  }

  @Test
  void anExcludedFieldIsNotAskedFor() {
    mock.addField(TABLE, "Email", "email");
    seed(TABLE, 1);
    excluded = List.of("email");

    assertThat(all(TABLE).fields())
        .extracting(Field::name)
        .containsExactly("id", "createdTime", "v");
    assertThat(mock.requests())
        .last()
        .satisfies(list -> assertThat(list.parameter("fields[]")).isEqualTo("fld0"));
  }

  @Test
  void attachmentsComeWithoutTheirExpiringAddresses() {
    mock.addField(TABLE, "Files", "multipleAttachments");
    mock.addField(TABLE, "Open", "button");
    mock.seed(TABLE, json("{id: 'rec1', Files: [{filename: 'a.png'}], Open: {url: 'kept'}}"));

    assertThat(all(TABLE).received().get(0))
        .endsWith("[{\"filename\":\"a.png\"}]", "{\"url\":\"kept\"}");
  }

  @Test
  void anExpiredOffsetStartsAgainButNotForEver() {
    seed(TABLE, 9);
    mock.interrupt(mock.expiredOffset(), 2);
    assertThat(all(TABLE).cells("id")).hasSize(9).doesNotHaveDuplicates();

    mock.interrupt(mock.expiredOffset(), Integer.MAX_VALUE);
    assertThat(failure().message()).contains("LIST_RECORDS_ITERATOR_NOT_AVAILABLE");
  }

  @Test
  void aFormulaThatChangesByItselfIsSeenWithinADay() {
    seed(TABLE, 1);
    changes(TABLE);
    mock.recalculate(TABLE, record(1, "recalculated"));
    letPass(Duration.ofHours(13));
    assertThat(changes(TABLE).received()).isEmpty();

    letPass(Duration.ofHours(13));
    assertThat(changes(TABLE).cells("v")).containsExactly("recalculated");
  }
}
