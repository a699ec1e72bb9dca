package dev.rowkeep.app.faults;

/** What the soak does to a busy server. */
enum Fault {
  CUT_ORIGIN,
  STALL_ORIGIN,
  /** A limit on the size of the server's files, past which each write fails. */
  FULL_DISK,
  RESTART_POSTGRES,
  /** Kills {@code rowkeep sync}, run with no server. */
  KILL_COMMAND,
  KILL
}
