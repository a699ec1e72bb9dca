package dev.rowkeep.app.advice;

import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** A small shop's database. */
final class Shop {
  static final String SECRET_CELL = "cell-that-must-stay-here";

  private static final String TABLES =
      """
      CREATE TABLE people (id int PRIMARY KEY, email varchar(99), vip boolean);
      CREATE TABLE products (id int PRIMARY KEY);
      CREATE TABLE orders (id int PRIMARY KEY, buyer int, updated_at timestamp NULL,
        FOREIGN KEY (buyer) REFERENCES people (id));
      CREATE INDEX by_change ON orders (updated_at);
      CREATE TABLE order_items (order_id int, product_id int);
      CREATE TABLE payments (id int PRIMARY KEY, updated_at timestamp NULL);
      CREATE TABLE page_events (id int PRIMARY KEY);
      CREATE TABLE refunds (id int PRIMARY KEY);
      CREATE TABLE order_logs (order_id int);
      CREATE TABLE jobs (id int, attempts int);
      CREATE TABLE schema_migrations (version int);
      CREATE TABLE digits (d int);
      INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9);
      INSERT INTO people VALUES (1, '%s', NULL);
      INSERT INTO products VALUES (1);
      INSERT INTO order_items VALUES (1, 1);
      INSERT INTO order_logs VALUES (1);
      INSERT INTO jobs VALUES (1, 0);
      INSERT INTO schema_migrations VALUES (1);
      INSERT INTO page_events SELECT 1 + a.d + 10 * b.d + 100 * c.d + 1000 * e.d + 10000 * f.d
        FROM digits a, digits b, digits c, digits e, digits f WHERE f.d < %d;
      INSERT INTO orders (id) SELECT id FROM page_events;
      INSERT INTO payments (id) SELECT id FROM page_events;
      DROP TABLE digits""";

  private Shop() {}

  /**
   * Makes it as a SQLite file, and gives that source. Three tables get {@code size} times 10,000
   * rows.
   */
  static String inSqlite(Path folder, int size) throws SQLException {
    Path file = folder.resolve("shop.db");
    try (java.sql.Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(TABLES.formatted(SECRET_CELL, size));
    }
    return "sqlite:" + file;
  }
}
