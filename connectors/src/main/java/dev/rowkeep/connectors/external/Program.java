package dev.rowkeep.connectors.external;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.nio.file.Path;
import java.util.List;

/**
 * A command and the protocol that it speaks, as {@code singer:COMMAND} or {@code airbyte:COMMAND}.
 */
record Program(Protocol protocol, Command command) {
  static final List<Protocol> PROTOCOLS = List.of(new Singer(), new Airbyte());

  static Program at(String address) {
    for (Protocol protocol : PROTOCOLS) {
      if (protocol.isNamedBy(address)) {
        return new Program(protocol, Command.parse(address.split(":", 2)[1]));
      }
    }
    throw new RowkeepException(
        ErrorCode.INVALID_ARGUMENT,
        "A connector's source starts with singer: or airbyte:.",
        "Write it as in 'airbyte:docker run airbyte/source-faker'.");
  }

  /** The address as it must be written to mean the same from any folder. */
  static String anchor(String address, Path folder) {
    Program program = at(address);
    Command anchored = program.command.anchoredIn(folder);
    return anchored.equals(program.command)
        ? address
        : program.protocol.name() + ":" + anchored.line();
  }
}
