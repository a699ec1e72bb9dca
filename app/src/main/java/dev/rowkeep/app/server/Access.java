package dev.rowkeep.app.server;

import dev.rowkeep.engine.manage.user.Role;

/** Who may call a route. Every route must say. */
public enum Access {
  ANONYMOUS,
  VIEWER,
  ADMIN;

  public boolean admits(Role role) {
    return this != ADMIN || role == Role.ADMIN;
  }
}
