package dev.rollforward.cli;

import picocli.CommandLine.Command;

@Command(
    name = "rejects",
    header = "List, retry or dismiss the records that were set aside.",
    description =
        "A day fails its rejects check while an open reject belongs, or may belong, to it.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      RejectsListCommand.class,
      RejectsRetryCommand.class,
      RejectsDismissCommand.class
    },
    footerHeading = RootCommand.EXAMPLES,
    footer = {"  rollforward rejects list", "  rollforward rejects retry"})
final class RejectsCommand {}
