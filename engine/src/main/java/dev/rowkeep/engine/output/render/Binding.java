package dev.rowkeep.engine.output.render;

import org.jspecify.annotations.Nullable;

/**
 * Where a variable's value comes from: a column, known by its permanent number, or a constant.
 *
 * @param hasDefault whether the template can do with neither
 */
record Binding(
    String variable,
    @Nullable Integer column,
    @Nullable String constant,
    boolean required,
    boolean hasDefault) {

  boolean isMapped() {
    return column != null || constant != null;
  }

  Binding from(@Nullable Integer newColumn, @Nullable String newConstant) {
    return new Binding(variable, newColumn, newConstant, required, hasDefault);
  }
}
