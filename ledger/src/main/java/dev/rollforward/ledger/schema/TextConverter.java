package dev.rollforward.ledger.schema;

import org.jooq.impl.AbstractConverter;
import org.jspecify.annotations.Nullable;

/** Converts every text column. PostgreSQL refuses a NUL in text, and a message may quote one. */
public final class TextConverter extends AbstractConverter<String, String> {
  public TextConverter() {
    super(String.class, String.class);
  }

  @Override
  public @Nullable String from(@Nullable String stored) {
    return stored;
  }

  @Override
  public @Nullable String to(@Nullable String text) {
    return text == null ? null : text.replace('\0', '\uFFFD');
  }
}
