package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.secret.SealedSource;
import dev.rowkeep.engine.query.Filter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something made once per row of a table, as it is stored.
 *
 * @param salt starts the ids of its renders, so that they are unique across installations
 * @param follows the file that its text is read from again before each batch, if there is one
 * @param fault why that file's text cannot be taken in, or empty
 * @param design a hash of what, besides the values, decides an output
 * @param takesDisplays whether it gets 15% for a sheet's 0.15; not if made in format 7 of the store
 * @param title what people call it, if not by its name
 * @param addressKey makes its rows' public addresses; null until it is first made public
 */
record Template(
    long id,
    String name,
    long tableId,
    String kind,
    String salt,
    SealedSource settings,
    @Nullable String follows,
    String fault,
    String design,
    List<Binding> bindings,
    Filter filter,
    Policy policy,
    boolean takesDisplays,
    boolean publicOutputs,
    @Nullable String addressKey,
    @Nullable String title) {

  /** Null while its outputs are private. */
  @Nullable String keyInUse() {
    return publicOutputs ? addressKey : null;
  }

  Template withRows(List<Binding> newBindings, Filter newFilter) {
    return new Template(
        id,
        name,
        tableId,
        kind,
        salt,
        settings,
        follows,
        fault,
        design,
        newBindings,
        newFilter,
        policy,
        takesDisplays,
        publicOutputs,
        addressKey,
        title);
  }

  Template withFault(String newFault) {
    return new Template(
        id,
        name,
        tableId,
        kind,
        salt,
        settings,
        follows,
        newFault,
        design,
        bindings,
        filter,
        policy,
        takesDisplays,
        publicOutputs,
        addressKey,
        title);
  }
}
