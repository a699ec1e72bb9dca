package dev.rowkeep.engine.manage.advice;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the tables that keep an application running and say nothing about its business. */
enum Plumbing {
  MIGRATIONS(
      "It records schema migrations.",
      "(schema|django|knex|prisma|drizzle|doctrine|typeorm|ef|sqlx)? ?migration( (history|lock|version))?"
          + "|flyway schema history|databasechangelog(lock)?|(alembic|schema|goose db) version"
          + "|ar internal metadata|sequelize ?meta",
      ""),
  QUEUE(
      "It is a work queue.",
      "(.* )?(outbox|oban|celery|qrtz|sidekiq|solid queue|delayed job|failed job)( .*)?",
      ""),
  LIKELY_QUEUE(
      "Its columns are those of a work queue.",
      "(.* )?(job|queue|task)( .*)?",
      "attempt|payload|handler|retry|locked|reserved|arg"),
  SIGN_IN(
      "It holds sessions or credentials, which are better not copied.",
      "(.* )?(password reset( token)?|(access|refresh|auth|api|oauth) (token|key)|django session)",
      ""),
  LIKELY_SIGN_IN(
      "Its columns are those of sign-in sessions, which are better not copied.",
      "(.* )?(session|token)",
      "token|expire|expiry|payload|sess|csrf"),
  CACHE(
      "It is a cache or a table of locks.",
      "(.* )?cache( (entry|lock))?|(.* )?(advisory|distributed) lock|shedlock",
      ""),
  LOG(
      "It is a log, which grows fast and is seldom analysed.",
      "(.* )?(log|audit|(audit|change|event)log|audit (trail|event|entry)|log entry)",
      ""),
  COPY(
      "Its name marks it as a temporary table or an old copy.",
      "(tmp|temp) .*|.* (tmp|temp|bak|backup|old|copy)( \\d+)*",
      "");

  private final String reason;
  private final Pattern name;
  private final String tellingColumn;

  /** Where a name could as well be a business's own, such as "jobs", a column must bear it out. */
  Plumbing(String reason, String name, String tellingColumn) {
    this.reason = reason;
    this.name = Pattern.compile(name);
    this.tellingColumn = tellingColumn;
  }

  static Optional<Plumbing> of(Candidate stream) {
    String words = String.join(" ", Terms.ofStream(stream.name()));
    return Stream.of(values())
        .filter(kind -> kind.name.matcher(words).matches() && kind.isBorneOutBy(stream))
        .findFirst();
  }

  private boolean isBorneOutBy(Candidate stream) {
    return tellingColumn.isEmpty()
        || stream.columns().stream()
            .flatMap(column -> Terms.of(column).stream())
            .anyMatch(word -> word.matches(tellingColumn));
  }

  String reason() {
    return reason;
  }
}
