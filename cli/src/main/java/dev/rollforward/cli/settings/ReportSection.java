package dev.rollforward.cli.settings;

import dev.rollforward.report.ReportSettings;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the {@code report} section. */
final class ReportSection {

  private ReportSection() {}

  static ReportSettings read(Setting root, Path file) {
    Optional<Setting> report =
        root.optional("report").map(section -> section.withKeys("row-values", "keep"));
    return new ReportSettings(
        report
            .flatMap(section -> section.optional("row-values"))
            .map(flag -> flag.as(Spellings::flag))
            .orElse(true),
        report
            .flatMap(section -> section.optional("keep"))
            .map(keep -> keep.as(Spellings::duration))
            .orElse(null),
        root.optional("mail").map(section -> MailSection.read(section, file)).orElse(null));
  }
}
