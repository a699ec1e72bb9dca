package dev.rowkeep.app.web;

import java.util.List;

/** The tabs of each kind of page. A feature adds its line here, and renders inside that shell. */
public final class Tabs {
  /** Under {@link Link#CONNECTION}, in connection/shell.jte. */
  public static final List<Tab> CONNECTION =
      List.of(
          Tab.forAll("Status", ""),
          Tab.forAdmins("Streams", "/streams"),
          Tab.forAdmins("Trigger", "/automation"),
          Tab.forAdmins("Settings", "/settings"));

  /** Under {@link Link#TABLE}, in table/shell.jte. */
  public static final List<Tab> TABLE =
      List.of(
          // Settings stays last.
          Tab.forAll("Rows", ""),
          Tab.forAll("History", "/history"),
          Tab.forAll("Templates", "/templates"),
          Tab.forAdmins("Combine", "/combine"),
          Tab.forAdmins("Publish", "/views"),
          Tab.forAdmins("Settings", "/settings"));

  /** Under /settings, in settings/shell.jte. */
  public static final List<Tab> SETTINGS =
      List.of(
          Tab.forAdmins("Workspace", "/workspace"),
          Tab.forAdmins("Users", "/users"),
          Tab.forAdmins("API tokens", "/tokens"),
          Tab.forAdmins("Alerts", "/alerts"),
          Tab.forAdmins("Configuration", "/configuration"),
          Tab.forAdmins("Usage", "/usage"),
          Tab.forAll("Account", "/account"));

  private Tabs() {}
}
