package dev.rollforward.cli;

import dev.rollforward.ingest.values.Notation;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/**
 * The options of every command that reads values. Each overrides its setting under {@code
 * notation}.
 */
final class NotationOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--date-order",
      paramLabel = "ORDER",
      description = "dmy or mdy, for dates such as 06/12/2016.")
  private Notation.@Nullable DateOrder dateOrder;

  @Option(
      names = "--first-year",
      paramLabel = "YEAR",
      description = "The earliest year that two digits can mean, such as 1950.")
  private @Nullable Integer firstYear;

  @Option(
      names = "--decimal-mark",
      paramLabel = "CHAR",
      description = "',' or '.', in CSV. The other one may then separate thousands.")
  private @Nullable Character decimalMark;

  @Option(names = "--binary", paramLabel = "FORM", description = "base64 or hex.")
  private Notation.@Nullable Binary binary;

  @Option(
      names = "--instant-zone",
      paramLabel = "ZONE",
      description = "The zone in which to read times that have an offset, and Parquet's instants.")
  private @Nullable ZoneId instantZone;

  Notation toNotation() {
    try {
      return new Notation(dateOrder, firstYear, decimalMark, binary, instantZone);
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), "--" + e.getMessage() + ".", e);
    }
  }
}
