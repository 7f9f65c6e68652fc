package dev.rollforward.cli.settings;

import static dev.rollforward.cli.settings.Spellings.oneOf;
import static java.util.Objects.requireNonNull;

import dev.rollforward.ingest.table.ChangeSpellings;
import dev.rollforward.ingest.values.Notation;
import dev.rollforward.ingest.values.Notation.Binary;
import dev.rollforward.ingest.values.Notation.DateOrder;
import dev.rollforward.ingest.values.SentAs;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads {@code notation}. A table's own keys override those of the top-level section. */
final class NotationSection {
  private static final Map<String, String> OPERATIONS =
      Map.of("insert", "I", "update", "U", "delete", "D", "truncate", "T");

  private static final String[] KEYS = {
    "date-order",
    "first-year",
    "decimal-mark",
    "binary",
    "instant-zone",
    "operations",
    "unavailable",
    "debezium-decimals"
  };

  private final List<Setting> sections;

  NotationSection(Setting table, Setting root) {
    this.sections = List.of(table.section("notation", KEYS), root.section("notation", KEYS));
  }

  Notation values() {
    return new Notation(
        value("date-order", oneOf(Map.of("dmy", DateOrder.DMY, "mdy", DateOrder.MDY))),
        value("first-year", text -> Notation.checkFirstYear(Spellings.positive(text))),
        value("decimal-mark", oneOf(Map.of(",", ',', ".", '.'))),
        value("binary", oneOf(Map.of("base64", Binary.BASE64, "hex", Binary.HEX))),
        value("instant-zone", Spellings::zone));
  }

  ChangeSpellings changes(Map<String, SentAs> sentAs) {
    return new ChangeSpellings(
        find("operations")
            .map(NotationSection::operations)
            .orElse(ChangeSpellings.USUAL.operations()),
        find("unavailable").map(Setting::text).orElse(ChangeSpellings.USUAL.unavailable()),
        find("debezium-decimals")
            .map(mode -> mode.as(oneOf(Map.of("precise", false, "string", true))))
            .orElse(false),
        sentAs);
  }

  /** An operation that is given new spellings loses its usual ones, so that others can use them. */
  private static Map<String, String> operations(Setting renamed) {
    renamed.withKeys("insert", "update", "delete", "truncate");
    Map<String, String> operations = new HashMap<>(ChangeSpellings.USUAL.operations());
    for (Setting operation : renamed.entries()) {
      operations.values().removeIf(ours -> ours.equals(OPERATIONS.get(operation.name())));
    }
    for (Setting operation : renamed.entries()) {
      String ours = requireNonNull(OPERATIONS.get(operation.name()));
      for (Setting spelt : operation.items()) {
        if (operations.put(spelt.text().strip().toUpperCase(Locale.ROOT), ours) != null) {
          throw spelt.error("this already means another operation. Rename that one too");
        }
      }
    }
    return operations;
  }

  private <T> @Nullable T value(String key, Function<String, T> parser) {
    return find(key).map(setting -> setting.as(parser)).orElse(null);
  }

  private Optional<Setting> find(String key) {
    return sections.stream().flatMap(section -> section.optional(key).stream()).findFirst();
  }
}
