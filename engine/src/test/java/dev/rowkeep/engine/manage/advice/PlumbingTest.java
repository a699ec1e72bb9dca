package dev.rowkeep.engine.manage.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowkeep.spi.Field;
import dev.rowkeep.spi.StreamInfo;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which tables are taken for an application's plumbing. */
class PlumbingTest {
  @ParameterizedTest
  @CsvSource({
    "__EFMigrationsHistory, id, MIGRATIONS",
    "_prisma_migrations, id, MIGRATIONS",
    "DATABASECHANGELOGLOCK, id, MIGRATIONS",
    "SequelizeMeta, name, MIGRATIONS",
    "bird_migrations, species,",
    "ops.oban_jobs, id, QUEUE",
    "jobs, attempts, LIKELY_QUEUE",
    "jobs, salary,",
    "sessions, expires_at, LIKELY_SIGN_IN",
    "sessions, speaker,",
    "personal_access_tokens, id, SIGN_IN",
    "AuditLogs, id, LOG",
    "log_entries, id, LOG",
    "blogs, id,",
    "catalog, id,",
    "orders_backup_2024, id, COPY",
    "templates, id,",
    "_, id,"
  })
  void aNameCountsOnlyAsWholeWordsAndAnAmbiguousOneNeedsAColumn(
      String name, String column, @Nullable Plumbing expected) {
    StreamInfo info =
        new StreamInfo(
            name,
            List.of(Field.untyped(column)),
            List.of(),
            StreamInfo.WHOLE_READ_MODES,
            null,
            null,
            Set.of());
    Candidate stream = new Candidate(info, null, null);

    assertThat(Plumbing.of(stream).orElse(null)).isEqualTo(expected);
    assertThat(FactAdviser.advise(List.of(stream), "").get(0).tier())
        .isEqualTo(expected == null ? Advice.Tier.CORE : Advice.Tier.LEAVE_OFF);
  }
}
