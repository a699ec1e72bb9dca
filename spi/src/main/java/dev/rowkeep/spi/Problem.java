package dev.rowkeep.spi;

/** A failure in the user's terms: its cause and the next step. Neither holds a secret. */
public record Problem(ErrorCode code, String message, String fix) {}
