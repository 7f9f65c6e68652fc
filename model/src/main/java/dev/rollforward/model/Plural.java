package dev.rollforward.model;

import java.util.Locale;

/** Writes a number with its noun, as in "1 row" and "1,200 rows". */
public final class Plural {
  private Plural() {}

  public static String of(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }
}
