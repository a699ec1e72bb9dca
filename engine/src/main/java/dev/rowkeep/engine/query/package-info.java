/**
 * Reading rows for people: pages, searches and filters. {@code export} writes rows and the results
 * of SQL as files.
 */
package dev.rowkeep.engine.query;
