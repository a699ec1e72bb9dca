package dev.rowkeep.engine.manage.user;

import java.sql.ResultSet;
import java.sql.SQLException;

/** Who is acting. For a token, that is its owner with the token's role. */
public record User(String name, Role role) {
  static User from(ResultSet row) throws SQLException {
    return new User(row.getString(1), Role.valueOf(row.getString(2)));
  }
}
