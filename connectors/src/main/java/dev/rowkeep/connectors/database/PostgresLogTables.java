package dev.rowkeep.connectors.database;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.toMap;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What PostgreSQL's catalogue says of the tables that its log is to follow.
 *
 * @param shapes of those that are published in full, as {@link DatabaseLog#shapes} gives them
 * @param byOid the same tables, under their own oids and those of their partitions
 */
record PostgresLogTables(Map<String, String> shapes, Map<Integer, SourceTable> byOid) {
  private static final String TREES =
      """
      WITH RECURSIVE tree(root, member, link) AS (
        SELECT %s
        UNION ALL
        SELECT root, inhrelid, i.xmin::text FROM tree JOIN pg_inherits i ON inhparent = member
      )""";

  /**
   * Publishing a table that has no replica identity would make its updates fail. A deferrable key
   * is none, and another index will do only if it has the key's columns.
   */
  private static final String FIT =
      TREES.formatted(
              "c.oid, c.oid, '' FROM pg_class c JOIN pg_index ON indrelid = c.oid AND indisprimary WHERE NOT relispartition AND c.oid >= 16384")
          + """

          SELECT nspname, c.relname, %s FROM tree
          JOIN pg_class c ON c.oid = root JOIN pg_namespace n ON n.oid = c.relnamespace
          JOIN pg_class m ON m.oid = member LEFT JOIN pg_index k ON k.indrelid = member AND k.indisprimary
          -- References print as names, which change unlogged. Citus keeps rows on other servers.
          WHERE NOT EXISTS (SELECT FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
              WHERE attrelid = root AND t.oid < 16384 AND typname ~ '^_?(reg|aclitem)')
            AND NOT EXISTS (SELECT FROM pg_extension WHERE extname = 'citus')
          GROUP BY nspname, c.relname
          HAVING bool_and(coalesce(m.relkind = 'p' AND k.indimmediate OR m.relkind = 'r' AND m.relpersistence = 'p' AND CASE m.relreplident
            WHEN 'f' THEN TRUE WHEN 'd' THEN k.indimmediate
            WHEN 'i' THEN EXISTS (SELECT FROM pg_index i WHERE i.indrelid = member AND i.indisreplident AND i.indkey::int2[] @> k.indkey::int2[])
            END, FALSE))"""
              .formatted(PostgresLogNeeds.IS_SET_UP);

  /**
   * The log is silent on rewrites, on partitions that come and go, on renamed labels and fields of
   * types, on new expressions of virtual columns, and on all that happens while a table is not
   * published.
   */
  private static final String SHAPES =
      TREES.formatted(
              """
              prrelid, prrelid, concat(p.xmin, '/', r.oid) FROM pg_publication p JOIN pg_publication_rel r ON prpubid = p.oid
              WHERE pubname = '%s' AND pubinsert AND pubupdate AND pubdelete AND NOT pubviaroot AND to_jsonb(r) ->> 'prqual' IS NULL""")
          + """
          , types(root, type) AS (
            SELECT root, atttypid FROM tree JOIN pg_attribute ON attrelid = root AND member = root AND atttypid >= 16384
            UNION
            SELECT root, part FROM types JOIN pg_type t ON t.oid = type, LATERAL (
              VALUES (typelem), (typbasetype) UNION ALL SELECT atttypid FROM pg_attribute WHERE attrelid = typrelid
              UNION ALL SELECT rngsubtype FROM pg_range WHERE rngtypid = type) parts(part)
            WHERE part >= 16384
          ), words AS (
            SELECT root, md5(string_agg(word, ',' ORDER BY word)) AS words FROM types JOIN pg_type t ON t.oid = type, LATERAL (
              SELECT concat(e.oid, ' ', enumlabel) FROM pg_enum e WHERE enumtypid = type
              UNION ALL SELECT concat(attrelid, ' ', attnum, ' ', attname) FROM pg_attribute WHERE attrelid = typrelid) said(word)
            GROUP BY root
          )
          SELECT nspname, c.relname, member::int, concat_ws(' ', member, m.relfilenode, link, words,
            ARRAY(SELECT d.oid FROM pg_attrdef d JOIN pg_attribute ON attrelid = adrelid AND attnum = adnum
              WHERE adrelid = member AND attgenerated = 'v' ORDER BY 1)) FROM tree
          JOIN pg_class c ON c.oid = root JOIN pg_namespace n ON n.oid = c.relnamespace
          JOIN pg_class m ON m.oid = member LEFT JOIN words USING (root)
          ORDER BY member""";

  static DatabaseLog.Offer offer(Connection connection) throws SQLException {
    Set<String> fit = new HashSet<>();
    Set<Boolean> isSetUp = new HashSet<>();
    Statements.each(
        connection,
        FIT,
        row -> {
          fit.add(PostgresCatalogue.qualified(row.getString(1), row.getString(2)));
          isSetUp.add(row.getBoolean(3));
        });
    return new DatabaseLog.Offer(fit, isSetUp.contains(true));
  }

  static PostgresLogTables published(
      Connection connection, String publication, Collection<SourceTable> tables)
      throws SQLException {
    Map<String, SourceTable> wanted = tables.stream().collect(toMap(SourceTable::sql, identity()));
    PostgresLogTables found = new PostgresLogTables(new HashMap<>(), new HashMap<>());
    Statements.each(
        connection,
        SHAPES.formatted(publication),
        row -> {
          SourceTable table =
              wanted.get(PostgresCatalogue.qualified(row.getString(1), row.getString(2)));
          if (table != null) {
            found.byOid.put(row.getInt(3), table);
            found.shapes.merge(table.sql(), row.getString(4) + ";", String::concat);
          }
        });
    return found;
  }
}
