package dev.rowkeep.spi;

/** Something the user should know about a sync that still went ahead. */
public record Warning(String code, String message) {}
