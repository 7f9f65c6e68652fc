package dev.rollforward.report;

import dev.rollforward.report.mail.MailSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The {@code report} and {@code mail} sections.
 *
 * @param rowValues whether reports may show keys and column values
 * @param keep how long saved reports stay; null for ever
 * @param mail null if nothing is mailed
 */
public record ReportSettings(
    boolean rowValues, @Nullable Duration keep, @Nullable MailSettings mail) {}
