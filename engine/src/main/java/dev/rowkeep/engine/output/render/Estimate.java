package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.text.Words;

/**
 * What a batch would do.
 *
 * @param toMake the renders that are made, and billed if the renderer bills
 * @param reused the rows whose latest render stands, at no cost
 */
public record Estimate(long toMake, long reused, long invalid) {
  /** In one plain sentence. */
  public String sentence() {
    return "%s to render, %s to reuse and %s invalid."
        .formatted(Words.number(toMake), Words.number(reused), Words.number(invalid));
  }
}
