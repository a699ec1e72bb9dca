package dev.rowkeep.engine.manage.configfile;

import dev.rowkeep.engine.base.secret.References;
import dev.rowkeep.engine.connection.Caller;
import dev.rowkeep.engine.schedule.alert.Channels;
import dev.rowkeep.engine.schedule.alert.Target;
import java.util.Optional;
import java.util.function.Function;

/** Where a channel or a table's webhook sends, as a file has it. {@code owner} names variables. */
final class TargetChoice {
  private TargetChoice() {}

  static Target shown(String owner, Target written) {
    return new Target(
        written.kind(),
        written.kind() == Target.Kind.EMAIL
            ? written.address()
            : Placeholders.shown(written.address(), owner, "url"),
        Placeholders.shown(written.secret(), owner, "secret"),
        written.from(),
        written.to());
  }

  /** What to store; empty if that is stored already. */
  static Optional<Channels.Targets> change(
      String owner,
      Target given,
      Optional<Channels.Targets> stored,
      Caller caller,
      Function<Target, Channels.Targets> prepare) {
    if (!given.equals(shown(owner, given))) {
      throw Placeholders.writtenOut(
          Placeholders.isByReference(given.secret()) ? "address" : "secret");
    }
    Target filled = stored.map(old -> merged(owner, given, old, caller)).orElse(given);
    Target resolved = prepare.apply(filled).resolved();
    return stored.map(Channels.Targets::resolved).equals(Optional.of(resolved))
        ? Optional.empty()
        : Optional.of(new Channels.Targets(given, resolved));
  }

  /** A stored secret stays only while it goes to the same address. */
  private static Target merged(String owner, Target given, Channels.Targets stored, Caller caller) {
    Target exported = shown(owner, stored.written());
    boolean keepsAddress =
        given.kind() == exported.kind()
            && Placeholders.keepsStored(given.address(), exported.address(), caller);
    boolean keepsSecret =
        (keepsAddress || given.address().equals(stored.resolved().address()))
            && Placeholders.keepsStored(given.secret(), exported.secret(), caller);
    return new Target(
        given.kind(),
        keepsAddress ? References.asLiteral(stored.resolved().address()) : given.address(),
        keepsSecret ? References.asLiteral(stored.resolved().secret()) : given.secret(),
        given.from(),
        given.to());
  }
}
