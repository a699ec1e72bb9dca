package dev.rowkeep.engine.output.render;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.rowkeep.spi.render.Blueprint;
import org.jspecify.annotations.Nullable;

/**
 * Where a variable's value comes from: a column, known by its permanent number, or a constant.
 *
 * @param hasDefault whether the template can do with neither
 * @param type null for text, and then not written: every row's state holds a hash of the bindings
 */
record Binding(
    String variable,
    @Nullable Integer column,
    @Nullable String constant,
    boolean required,
    boolean hasDefault,
    @JsonInclude(JsonInclude.Include.NON_NULL) Blueprint.@Nullable Type type) {

  boolean isMapped() {
    return column != null || constant != null;
  }

  Binding from(@Nullable Integer newColumn, @Nullable String newConstant) {
    return new Binding(variable, newColumn, newConstant, required, hasDefault, type);
  }

  Binding withType(Blueprint.@Nullable Type newType) {
    return new Binding(variable, column, constant, required, hasDefault, newType);
  }
}
