package dev.rollforward.merge.check;

import dev.rollforward.model.Column;
import dev.rollforward.sql.CheckStatements;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.Session;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The totals of a day's delta. A wide table has one row of totals for each group of its columns.
 */
public final class Judgement {
  private final Map<List<Column>, Row> byGroup;
  private final Row totals;

  private Judgement(Map<List<Column>, Row> byGroup) {
    this.byGroup = byGroup;
    this.totals = byGroup.values().iterator().next();
  }

  /** The session must be the merge's own, because the delta is in its scratch tables. */
  public static Judgement of(
      Session session, CheckStatements statements, List<List<Column>> groups) {
    Map<List<Column>, Row> byGroup = new LinkedHashMap<>();
    groups.forEach(columns -> byGroup.put(columns, session.row(statements.judge(columns))));
    return new Judgement(byGroup);
  }

  /** Whether the order of some changes with the same id is unknown. */
  public boolean hasUnordered() {
    return count("unordered") > 0;
  }

  /** Returns a total that does not depend on the compared columns. */
  long count(String label) {
    return totals.count(label);
  }

  /** Returns the totals of the groups in which a before image differs from its row. */
  Map<List<Column>, Row> withMismatches() {
    Map<List<Column>, Row> groups = new LinkedHashMap<>(byGroup);
    groups.values().removeIf(row -> row.count("mismatches") == 0);
    return groups;
  }
}
