package dev.rollforward.model;

import java.util.Locale;

/** A column's name and type. Names are compared without regard to letter case. */
public record Column(String name, ColumnType type) {
  public Column {
    Names.checkColumnCharacters(name);
  }

  /** Returns the name in lower case, which is how names are compared and stored. */
  public String foldedName() {
    return name.toLowerCase(Locale.ROOT);
  }

  public Column suffixed(String suffix) {
    return new Column(name + suffix, type);
  }
}
