package dev.rowkeep.app.web;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.assertions.LocatorAssertions;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.BoundingBox;
import dev.rowkeep.app.SharedServer;
import dev.rowkeep.app.Visit;
import dev.rowkeep.engine.manage.user.Role;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.RowsQuery;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Scrolling, arranging, copying and editing in a table's grid. */
class GridBrowserTest extends SharedServer {
  @Test
  void sixteenRowsShowUnderThreeNotices() {
    server.syncCsv("noticed", Shop.csv(40));
    server.syncCsv("noticed", Shop.csv(40).replaceAll("(?m),[^,\n]*$", ""));
    server.engine().schedules().pause("noticed", "Stock-taking");
    try (Visit visit = open("noticed")) {
      visit.sees("2 more").look("table-notices");
      PlaywrightAssertions.assertThat(visit.control("Open row 16"))
          .isInViewport(new LocatorAssertions.IsInViewportOptions().setRatio(1));
    }
  }

  @Test
  void aTableTallerThanAnyElementScrollsToEveryRowAndKeepsItsPlace() {
    server.syncCsv(
        "tall",
        IntStream.rangeClosed(1, 400_000)
            .mapToObj(n -> n + ",r" + n)
            .collect(joining("\n", "id,name\n", "\n")),
        "id");
    try (Visit visit = open("tall")) {
      cell(visit, 1, 1).click();
      keys(visit, "Control+End");
      PlaywrightAssertions.assertThat(visit.page().locator("#active-cell")).hasText("r400000");
      PlaywrightAssertions.assertThat(visit.page().locator("#active-cell")).isInViewport();
      visit
          .page()
          .evaluate(
              "const sheet = document.querySelector('.sheet'); sheet.scrollTop = sheet.scrollHeight / 2");
      int middle = topRow(visit, 199_000, 201_000);
      visit.page().mouse().wheel(0, 270);
      int moved = topRow(visit, middle + 10, middle + 10);
      visit.press("Sync now").sees("Nothing has changed");
      topRow(visit, moved, moved);
      assertThat(visit.page().locator("tr[data-id]").count()).isLessThanOrEqualTo(150);
      visit.page().locator(".sheet table").focus();
      keys(visit, "Control+Home");
      topRow(visit, 1, 1);
    }
  }

  @Test
  void aRangeIsCopiedAcrossPagesAndAFormulaStaysText() {
    server.syncCsv(
        "copied", Shop.csv(1200).replace("HW-1002,Walnut desk lamp", "HW-1002,\"=1+1\tx\""), "SKU");
    try (Visit visit = open("copied")) {
      visit.page().context().grantPermissions(List.of("clipboard-read"));
      cell(visit, 1, 1).click();
      keys(visit, "Shift+ArrowDown", "Shift+ArrowRight", "Control+c");
      assertThat(clipboard(visit.sees("Copied 4 cells.")))
          .isEqualTo("HW-1001\tOak stool\nHW-1002\t\"'=1+1\tx\"");
      keys(
          visit,
          "Control+Home",
          "Shift+PageDown",
          "Shift+PageDown",
          "Shift+PageDown",
          "Shift+PageDown");
      PlaywrightAssertions.assertThat(visit.page().locator("#active-cell")).isInViewport();
      keys(visit, "Control+c");
      assertThat(clipboard(visit.sees("Copied")).lines()).startsWith("HW-1001").contains("HW-1060");
      keys(visit, "Control+a", "Control+c");
      visit.sees("at most 1,000 rows");
      keys(visit, "Control+Home", "Space");
      visit.sees("change it at the source");
    }
  }

  @Test
  void columnsAreResizedDraggedAndSummedUpWhileTheKeyStaysInSight() {
    server.syncCsv("arranged", Shop.csv(30), "SKU");
    try (Visit visit = open("arranged")) {
      head(visit, "Price")
          .dragTo(head(visit, "Product"), new Locator.DragToOptions().setTargetPosition(10, 10));
      PlaywrightAssertions.assertThat(visit.page().locator("[data-column]").nth(1))
          .containsText("Price");
      BoundingBox edge = head(visit, "Product").locator(".edge").boundingBox();
      double width = head(visit, "Product").boundingBox().width;
      visit.page().mouse().move(edge.x + 2, edge.y + 9);
      visit.page().mouse().down();
      visit.page().mouse().move(edge.x + 702, edge.y + 9, new Mouse.MoveOptions().setSteps(3));
      visit.page().mouse().up();
      visit.open(visit.page().url());
      assertThat(head(visit, "Product").boundingBox().width).isCloseTo(width + 700, within(2.0));

      cell(visit, 1, 1).click();
      keys(visit, "End");
      PlaywrightAssertions.assertThat(head(visit, "Price")).not().isInViewport();
      PlaywrightAssertions.assertThat(cell(visit, 1, 1)).isInViewport();
      visit.look("table-frozen").press("Menu of the column Category").sees("Distinct");
      PlaywrightAssertions.assertThat(visit.page().locator(".summary dd"))
          .hasText(new String[] {"30", "0", "6"});
      visit.look("table-summary").press("Seating").sees("5 rows");
      visit.press("Save as view").look("view-from-filter");
      PlaywrightAssertions.assertThat(visit.page().locator("input[value=Seating]")).isVisible();
    }
  }

  @Test
  void cellsOfADetachedTableAreReadAsTheirColumnsType() {
    server.syncCsv(
        "own",
        "id,rate,due,paid\n1,15%,25/01/2022,yes\n2,5%,03/02/2022,no\n3,7%,04/02/2022,no\n",
        "id");
    server.engine().detached().detach("own");
    try (Visit visit = open("own").withLatency(150)) {
      cell(visit, 1, 2).click();
      keys(visit, "2", "0", "Tab");
      visit.page().keyboard().type("1/12/2022");
      keys(visit, "Enter", "ArrowRight", "y", "Enter");
      cell(visit, 1, 4).locator("input").click();
      cell(visit, 2, 3).dblclick();
      PlaywrightAssertions.assertThat(visit.field("due")).hasValue("2022-02-03");
      visit.fill("due", "2022-03-31").look("cell-date");
      keys(visit, "Enter");

      cell(visit, 3, 2).click();
      keys(visit, "x", "Enter");
      visit.sees("all of 'rate' into text").look("cell-refused");
      PlaywrightAssertions.assertThat(visit.field("rate")).hasValue("x");
      visit.field("rate").press("Escape");
      visit.settle();
    }
    assertThat(server.engine().grids().page("own", table -> RowsQuery.FIRST_PAGE).rows())
        .extracting(row -> row.cells().stream().map(Grid.Cell::text).collect(joining(" ")))
        .containsExactly("1 20% 01/12/2022 no", "2 5% 31/03/2022 yes", "3 7% 04/02/2022 no");
  }

  private static Visit open(String connection) {
    return Visit.as(Role.ADMIN, server)
        .open(Link.toData(server.engine().statuses().of(connection)));
  }

  private static Locator cell(Visit visit, int row, int column) {
    return visit.page().locator("tr[aria-rowindex='%d'] > td".formatted(row + 1)).nth(column - 1);
  }

  private static Locator head(Visit visit, String name) {
    return visit.page().locator("th[data-name='%s']".formatted(name));
  }

  private static void keys(Visit visit, String... keys) {
    Stream.of(keys).forEach(visit.page().keyboard()::press);
  }

  private static String clipboard(Visit visit) {
    return (String) visit.page().evaluate("navigator.clipboard.readText()");
  }

  /** Waits until the id of the first row in sight is within these, and gives it. */
  private static int topRow(Visit visit, int least, int most) {
    return (Integer)
        visit
            .page()
            .waitForFunction(
"""
([least, most]) => {
  const box = document.querySelector(".sheet thead th").getBoundingClientRect();
  const id = Number(document.elementFromPoint(box.left + 5, box.bottom + 3).closest("tr[data-id]")?.cells[1].textContent);
  return id >= least && id <= most && id;
}""",
                List.of(least, most))
            .jsonValue();
  }
}
