/** Connections, the streams that users chose, and opening a connection's source to read it. */
package dev.rowkeep.engine.connection;
