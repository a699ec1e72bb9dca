package dev.rowkeep.app.web;

import java.util.List;

/**
 * One entry in a row of tabs.
 *
 * @param path what follows the address of the connection, the table or the settings
 */
public record Tab(String label, String path, boolean adminsOnly) {
  static Tab forAll(String label, String path) {
    return new Tab(label, path, false);
  }

  static Tab forAdmins(String label, String path) {
    return new Tab(label, path, true);
  }

  public static List<Tab> shown(List<Tab> tabs, Page page) {
    return tabs.stream().filter(tab -> page.admin() || !tab.adminsOnly()).toList();
  }
}
