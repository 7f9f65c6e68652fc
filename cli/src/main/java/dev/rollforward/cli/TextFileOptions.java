package dev.rollforward.cli;

import dev.rollforward.ingest.text.TextOptions;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads text files. */
final class TextFileOptions {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as GBK. Default: UTF-8, or what a byte order mark says.")
  private @Nullable Charset encoding;

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      description =
          "The CSV separator. Default: whichever of comma, semicolon, tab and | the header has.")
  private @Nullable Character separator;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "An unquoted CSV cell that means NULL, as an empty one does. Such as '\\N'.")
  private @Nullable String nullMarker;

  TextOptions toTextOptions() {
    return new TextOptions(encoding, separator, nullMarker);
  }
}
