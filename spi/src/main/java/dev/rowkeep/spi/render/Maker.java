package dev.rowkeep.spi.render;

/** A renderer with one template's settings. Several threads use it at once. */
public interface Maker {
  /**
   * Makes one render. After a crash or a failure it may be called again with the same {@link
   * Job#id()}, and must then not be billed again. An exception fails the row; one with the code
   * {@code RENDERER_UNAVAILABLE} says that no row can succeed, and pauses the batch.
   */
  Output make(Job job);

  /** Shows what {@link #make} would give or send, with no cost and no effect elsewhere. */
  Output preview(Job job);
}
