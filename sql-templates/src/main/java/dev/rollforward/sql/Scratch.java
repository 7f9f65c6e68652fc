package dev.rollforward.sql;

import dev.rollforward.model.Names;
import dev.rollforward.model.Table;
import java.util.UUID;

/**
 * Names the scratch tables of one piece of work.
 *
 * @param token keeps them apart from those of any other run
 */
public record Scratch(Table table, String token) {
  private static final String MARK = "_tmp_";

  public Scratch {
    Names.checkColumnCharacters(token);
  }

  public static Scratch unique(Table table) {
    return new Scratch(table, UUID.randomUUID().toString().substring(0, 8));
  }

  public String name(String step) {
    return table.name() + MARK + token + "_" + step;
  }

  /** The source table that a scratch table was made for. */
  public static String ownerOf(String scratchTable) {
    return scratchTable.substring(0, scratchTable.lastIndexOf(MARK));
  }
}
