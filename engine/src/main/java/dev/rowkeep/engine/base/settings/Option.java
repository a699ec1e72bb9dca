package dev.rowkeep.engine.base.settings;

/** Every operator setting, with its default. docs/settings.md explains them. */
public enum Option {
  HOME(""),
  STORE(""),
  SECRET_KEY(""),
  MEMORY("256MB"),
  SCHEDULING("on"),
  SHORTEST_INTERVAL("1m"),
  PARALLEL_SYNCS("16"),
  RUN_TIMEOUT("6h"),
  WORKER_LEASE("30s"),

  S3_ENDPOINT(""),
  S3_REGION("us-east-1"),
  S3_ACCESS_KEY(""),
  S3_SECRET_KEY(""),
  OUTPUTS(""),

  PORT("8080"),
  LISTEN("127.0.0.1"),
  PUBLIC_URL(""),
  HOST_NAMES(""),
  TRUSTED_PROXIES(""),
  PUBLIC_PORT(""),
  PUBLIC_LISTEN(""),
  PUBLIC_CACHE("32MB"),
  PUBLIC_QUERY_TIME("5s"),
  PUBLIC_RATE("3000"),
  TOKEN(""),
  MAX_UPLOAD("200MB"),
  QUERY_TIMEOUT("30s"),
  REMOTE_VARIABLES("ROWKEEP_VAR_*"),
  MODEL(""),
  MODEL_API("openai"),
  MODEL_URL(""),
  MODEL_KEY(""),
  MODEL_TIMEOUT("3m"),
  MODEL_MONTHLY_CALLS(""),
  MODEL_MONTHLY_TOKENS(""),
  ALLOW_HOSTS(""),
  CONNECT_TIMEOUT("15s"),
  STALL_TIMEOUT("60s"),
  TOTAL_TIMEOUT("30m"),

  SPARK_MASTER("local[*]"),
  SPARK_HOME(""),
  ICEBERG_CATALOG(""),
  ICEBERG_WAREHOUSE(""),
  ICEBERG_TOKEN(""),
  MAX_DOWNLOAD("2GB"),
  MAX_READ("100GB"),
  MAX_LOG("10GB"),
  MAX_COLUMNS("1000"),
  MAX_CELL("16MB");

  private final String fallback;

  Option(String fallback) {
    this.fallback = fallback;
  }

  public String variable() {
    return "ROWKEEP_" + name();
  }

  String fallback() {
    return fallback;
  }
}
