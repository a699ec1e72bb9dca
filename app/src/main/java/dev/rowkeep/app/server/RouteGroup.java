package dev.rowkeep.app.server;

/** One feature's routes. The list of all groups is in {@code app.serve.RouteGroups}. */
public interface RouteGroup {
  void register(Routes routes);
}
