package dev.rollforward.report;

import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.model.Plural;
import java.util.ArrayList;
import java.util.List;

/**
 * The changes on each of 14 days, scaled to the busiest.
 *
 * @param blocks the same chart in block characters, one for each day
 */
record Chart(List<Bar> bars, String blocks) {
  static final int DAYS = 14;
  private static final int MAX_HEIGHT = 22;
  private static final String BLOCKS = "▁▂▃▄▅▆▇█";

  /**
   * One day.
   *
   * @param height in pixels: 0 for a day that is not merged, and 1 for one without changes
   */
  record Bar(int height, String label) {}

  static Chart endingWith(Report.TableDay last) {
    long busiest =
        Math.max(1, last.recentDays().values().stream().mapToLong(Chart::changes).max().orElse(0));
    List<Bar> bars = new ArrayList<>();
    StringBuilder blocks = new StringBuilder();
    for (int back = DAYS - 1; back >= 0; back--) {
      Day day = new Day(last.day().date().minusDays(back));
      Counts counts = last.recentDays().get(day);
      if (counts == null) {
        bars.add(new Bar(0, day + ": not merged"));
        blocks.append('·');
      } else {
        double share = (double) changes(counts) / busiest;
        bars.add(
            new Bar(
                1 + (int) Math.ceil(share * (MAX_HEIGHT - 1)),
                day + ": " + Plural.of(changes(counts), "change")));
        blocks.append(BLOCKS.charAt((int) Math.ceil(share * (BLOCKS.length() - 1))));
      }
    }
    return new Chart(bars, blocks.toString());
  }

  static long changes(Counts counts) {
    return counts.inserts() + counts.updates() + counts.deletes() + counts.truncates();
  }
}
