/**
 * The one database that holds tables and Rowkeep's own records. {@code table} is the model, {@code
 * embedded} and {@code postgres} are the two stores, {@code files} keeps uploads and outputs, and
 * {@code encryption} seals secrets.
 */
package dev.rowkeep.engine.store;
