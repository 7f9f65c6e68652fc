package dev.rollforward.cli;

import dev.rollforward.ingest.dump.DumpReader;
import dev.rollforward.pipeline.TableSettings;
import picocli.CommandLine.Mixin;

/** The options of every command that reads a dump. */
final class DumpOptions {
  @Mixin private TextFileOptions text;
  @Mixin private NotationOptions notation;

  DumpReader reader(Workspace workspace, TableSettings table) {
    return new DumpReader(
        table.source().with(notation.toNotation()),
        text.toTextOptions(),
        workspace.pipeline().parquetFiles(),
        workspace.pipeline().caller());
  }
}
