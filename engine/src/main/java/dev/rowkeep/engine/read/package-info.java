/**
 * Turns what a source sent into one table of text in a work area. {@code Intake} is the way in,
 * each format has a package, {@code staging} holds what they share, and {@code cell} finds the
 * types of columns.
 */
package dev.rowkeep.engine.read;
