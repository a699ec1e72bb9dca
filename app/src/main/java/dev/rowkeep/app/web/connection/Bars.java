package dev.rowkeep.app.web.connection;

import dev.rowkeep.app.web.Labels;
import dev.rowkeep.app.web.Tone;
import dev.rowkeep.engine.base.text.Words;
import java.util.ArrayList;
import java.util.List;

/** A small bar chart of runs, oldest first, on a canvas {@link #HEIGHT} high. */
public record Bars(String title, String peak, List<Piece> pieces) {
  public static final int HEIGHT = 60;
  public static final int STEP = 10;

  /** So that one changed row still shows beside a first import. */
  private static final double LEAST_HEIGHT = 1.5;

  /** One rectangle; a run's changes are stacked from several. */
  public record Piece(int x, double y, double height, String look, String note) {}

  public static Bars ofChanges(List<RunLine> newestFirst) {
    long most = newestFirst.stream().mapToLong(RunLine::changes).max().orElse(0);
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < newestFirst.size(); i++) {
      RunLine line = newestFirst.get(newestFirst.size() - 1 - i);
      long[] counts = {line.added(), line.updated(), line.gone()};
      List<String> looks = List.of("good", "info", "warn");
      double top = HEIGHT;
      for (int part = 0; part < counts.length; part++) {
        if (counts[part] > 0) {
          double height = height((double) counts[part], (double) most);
          top -= height;
          pieces.add(new Piece(i * STEP, top, height, looks.get(part), line.sentence()));
        }
      }
      if (line.changes() == 0) {
        pieces.add(piece(i, LEAST_HEIGHT, line, line.sentence()));
      }
    }
    return new Bars("Rows changed", "most: " + Words.number(most), pieces);
  }

  public static Bars ofDurations(List<RunLine> newestFirst) {
    double most = newestFirst.stream().mapToDouble(RunLine::seconds).max().orElse(0);
    List<Piece> pieces = new ArrayList<>();
    for (int i = 0; i < newestFirst.size(); i++) {
      RunLine line = newestFirst.get(newestFirst.size() - 1 - i);
      pieces.add(piece(i, height(line.seconds(), most), line, Labels.seconds(line.seconds())));
    }
    return new Bars("Duration", "longest: " + Labels.seconds(most), pieces);
  }

  private static Piece piece(int place, double height, RunLine line, String note) {
    String look = Tone.of(line.run()) == Tone.BAD ? "bad" : "plain";
    return new Piece(place * STEP, HEIGHT - height, height, look, note);
  }

  private static double height(double value, double most) {
    return Math.max(LEAST_HEIGHT, most == 0 ? 0 : value / most * (HEIGHT - 2 * LEAST_HEIGHT));
  }
}
