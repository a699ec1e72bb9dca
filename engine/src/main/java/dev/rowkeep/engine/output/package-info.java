/**
 * What is made from tables: {@code view} keeps views, {@code publish} serves their public pages,
 * and {@code render} makes something once for each row.
 */
package dev.rowkeep.engine.output;
