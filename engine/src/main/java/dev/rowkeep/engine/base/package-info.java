/**
 * What any part may use and what knows nothing of tables: settings, JSON, wording, SQL connections,
 * scratch files, the guarded HTTP client, hiding secrets, and plugins.
 */
package dev.rowkeep.engine.base;
