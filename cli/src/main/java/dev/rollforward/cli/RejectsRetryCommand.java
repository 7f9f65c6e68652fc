package dev.rollforward.cli;

import dev.rollforward.ingest.text.TextOptions;
import dev.rollforward.model.Plural;
import dev.rollforward.pipeline.ingest.RetryRejects;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "retry",
    header = "Ingest rejects again, under the present settings.",
    description =
        "Each record keeps its place in the order of arrival. A record that is still wrong stays a"
            + " reject.",
    footer = {"  rollforward rejects retry", "  rollforward rejects retry 7 --encoding GBK"})
final class RejectsRetryCommand extends RejectSelectionCommand {

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "For records that could not be decoded.")
  private @Nullable Charset encoding;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "An unquoted CSV cell that means NULL.")
  private @Nullable String nullMarker;

  @Mixin private NotationOptions notation;

  @Override
  int run(Workspace workspace) {
    List<Long> numbers = selection(workspace, false);
    RetryRejects.Retried result =
        RetryRejects.run(
            workspace.pipeline(),
            numbers,
            new TextOptions(encoding, null, nullMarker),
            notation.toNotation());
    IngestCommand.showStored(console(), result.stored());
    console()
        .result(
            "Retried %s: %s went through, %s still rejected."
                .formatted(
                    Plural.of(numbers.size(), "reject"),
                    result.wentThrough(),
                    result.stillRejected()));
    return ExitStatus.done(result.stillRejected() > 0);
  }
}
