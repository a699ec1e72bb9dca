/**
 * Syncs that nobody waits for: schedules, triggers, the durable queue and its workers. {@code
 * alert} tells people when they go wrong.
 */
package dev.rowkeep.engine.schedule;
