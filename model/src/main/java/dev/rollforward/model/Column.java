package dev.rollforward.model;

import java.util.Locale;

/** A named, typed column. Names are told apart without regard to letter case. */
public record Column(String name, ColumnType type) {
  public Column {
    Names.checkColumnCharacters(name);
  }

  /** The name in the form in which names are compared and stored. */
  public String foldedName() {
    return name.toLowerCase(Locale.ROOT);
  }

  public Column suffixed(String suffix) {
    return new Column(name + suffix, type);
  }
}
