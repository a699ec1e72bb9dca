package dev.rowkeep.engine.read.xml;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.engine.read.json.JsonRecords;
import dev.rowkeep.engine.read.staging.Loaded;
import dev.rowkeep.engine.read.staging.ReadContext;
import dev.rowkeep.engine.read.staging.TextTable;
import dev.rowkeep.engine.read.staging.Utf8File;
import dev.rowkeep.spi.Notice;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Warning;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads the records of an XML file. Its first elements suggest a layout, and the pass that reads by
 * it checks it against the whole file, so a second pass is rare.
 */
public final class XmlFile {
  private static final int SAMPLE_ELEMENTS = 20_000;
  private static final Notice AS_XML =
      Notice.newRule("xml", "XML is read as records, and not as lines of text");

  private final Utf8File file;
  private final ReadContext reading;

  public XmlFile(Utf8File file, ReadContext reading) {
    this.file = file;
    this.reading = reading;
  }

  public Loaded load(TextTable table, List<String> knownColumns) {
    reading.notice(AS_XML);
    for (XmlLayout layout = firstGuess(); ; ) {
      try (XmlWalk walk = new XmlWalk(file, reading);
          XmlRecords records = new XmlRecords(walk, layout, reading)) {
        records.readAll();
        XmlLayout ofAll = XmlLayout.of(walk.document, reading);
        if (ofAll.equals(layout)) {
          return load(records, layout, table, knownColumns);
        }
        layout = ofAll;
      }
    }
  }

  /** What reads of several files, which began alike and ran apart, have settled together. */
  public static Map<String, String> settledByAll(List<Map<String, String>> reads) {
    Map<String, String> all = new HashMap<>();
    XmlLayout layout = XmlLayout.recalled(all);
    reads.forEach(settled -> layout.add(XmlLayout.recalled(settled)));
    layout.saveIn(all);
    return all;
  }

  private XmlLayout firstGuess() {
    try (XmlWalk walk = new XmlWalk(file, reading)) {
      if (!walk.survey(SAMPLE_ELEMENTS)) {
        try {
          return XmlLayout.of(walk.document, reading);
        } catch (RowkeepException unclearSoFar) {
          walk.survey(Long.MAX_VALUE);
        }
      }
      return XmlLayout.of(walk.document, reading);
    }
  }

  private Loaded load(XmlRecords records, XmlLayout layout, TextTable table, List<String> known) {
    List<Warning> warnings = new ArrayList<>();
    if (records.linksToNextPage()) {
      JsonRecords.accountForMore("its link to a next page", reading).ifPresent(warnings::add);
    }
    Set<String> listsBefore = XmlLayout.recalled(reading.settled()).lists();
    List<String> newLists =
        layout.lists().stream()
            .filter(list -> !listsBefore.contains(list))
            .filter(list -> known.stream().anyMatch(c -> (c + ".").startsWith(list + ".")))
            .toList();
    if (!newLists.isEmpty()) {
      warnings.add(
          new Warning(
              "now-a-list",
              "A record now has more than one %s, so from now on that is a list in every row."
                  .formatted(Words.quoteAll(newLists))));
    }
    String place = layout.records().isEmpty() ? "no records" : "records in ";
    Loaded loaded = records.load(table, "XML, " + place + String.join(", ", layout.records()));
    layout.saveIn(reading.settled());
    warnings.addAll(loaded.warnings());
    return new Loaded(loaded.fields(), loaded.rows(), loaded.dialect(), warnings, loaded.gaps());
  }
}
