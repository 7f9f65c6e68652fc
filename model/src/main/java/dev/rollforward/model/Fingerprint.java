package dev.rollforward.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;

/**
 * A short hash of a list of values, which shows later whether any of them changed.
 *
 * <p>Fingerprints are stored. So the {@code toString} of a value that goes into one must never
 * change.
 */
public final class Fingerprint {
  private static final int BYTES = 12;

  private Fingerprint() {}

  public static String of(Collection<?> parts) {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256", e);
    }
    for (Object part : parts) {
      if (part instanceof byte[] bytes) {
        digest.update((bytes.length + ":").getBytes(UTF_8));
        digest.update(bytes);
      } else {
        String text = part.toString();
        digest.update((text.length() + ":" + text).getBytes(UTF_8));
      }
    }
    return HexFormat.of().formatHex(digest.digest(), 0, BYTES);
  }
}
