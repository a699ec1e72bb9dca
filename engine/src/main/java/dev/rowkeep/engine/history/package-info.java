/**
 * All that is made from before-images: changes, timelines, past states, the feed, undo, repair,
 * purging and retention.
 */
package dev.rowkeep.engine.history;
