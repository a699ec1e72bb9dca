package dev.rowkeep.app.cli;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.manage.user.User;
import dev.rowkeep.engine.manage.user.Users;
import dev.rowkeep.engine.store.encryption.Secrets;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Slugs;
import dev.rowkeep.spi.SourceConfig;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "List, add or remove the web app's users, or change a role or password.",
    footer = {
      "%nExamples:",
      "  rowkeep user add kim@example.com --role admin",
      "  rowkeep user password kim@example.com",
      "  rowkeep user list"
    })
final class UserCommand implements Subcommand {
  private static final int MADE_UP_LENGTH = 20;

  private enum Action {
    LIST,
    ADD,
    PASSWORD,
    ROLE,
    REMOVE
  }

  /** {@code password} is set only when Rowkeep made it up. */
  record Changed(String name, Role role, @Nullable String password) {}

  @Parameters(
      index = "0",
      paramLabel = "ACTION",
      description = "list, add, password, role or remove.")
  String action = "";

  @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "A user.")
  String name = "";

  @Option(
      names = "--role",
      paramLabel = "ROLE",
      description = "admin or viewer. A new user is a viewer unless given.")
  @Nullable String role;

  @Option(
      names = "--password",
      paramLabel = "PASSWORD",
      description = "Best given as '$${VARIABLE}'. Without it, Rowkeep makes one up and prints it.")
  @Nullable String password;

  @Mixin JsonOption json = new JsonOption();

  @Override
  public int run(Session session) {
    Action chosen = Slugs.parse(Action.class, action, "user command");
    if (chosen == Action.LIST) {
      List<User> all = session.engine().users().all();
      List<List<String>> lines =
          all.stream().map(user -> List.of(user.name(), Slugs.of(user.role()))).toList();
      json.report(
          session.terminal(),
          all,
          () -> session.terminal().printTable(List.of("Name", "Role"), lines));
    } else {
      change(session, chosen);
    }
    return Exit.DONE;
  }

  private void change(Session session, Action chosen) {
    if (name.isEmpty() || (chosen == Action.ROLE && role == null)) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          name.isEmpty() ? "The user's name is missing." : "The new role is missing.",
          "Write it as in 'rowkeep user %s NAME%s'."
              .formatted(Slugs.of(chosen), chosen == Action.ROLE ? " --role admin" : ""));
    }
    Users users = session.engine().users();
    Role given = role == null ? null : Slugs.parse(Role.class, role, "role");
    boolean makesUp = password == null && (chosen == Action.ADD || chosen == Action.PASSWORD);
    String secret =
        password == null
            ? RandomSecrets.next().substring(0, MADE_UP_LENGTH)
            : Secrets.resolve(new SourceConfig(password, Map.of()), session.caller().environment())
                .address();
    User user =
        switch (chosen) {
          case ADD -> users.add(name, secret, Objects.requireNonNullElse(given, Role.VIEWER));
          case REMOVE -> users.remove(name);
          default -> users.change(name, given, makesUp || password != null ? secret : null);
        };
    String sentence =
        "%s %s (%s)."
            .formatted(
                chosen == Action.ADD ? "Added" : chosen == Action.REMOVE ? "Removed" : "Changed",
                user.name(),
                Slugs.of(user.role()));
    json.report(
        session.terminal(),
        new Changed(user.name(), user.role(), makesUp ? secret : null),
        () ->
            session.terminal().print(makesUp ? sentence + " The password is " + secret : sentence));
  }
}
