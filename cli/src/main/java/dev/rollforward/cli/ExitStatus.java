package dev.rollforward.cli;

/** What a command's exit status means. */
final class ExitStatus {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int WRONG_COMMAND = 2;
  static final int NEEDS_ATTENTION = 3;

  private ExitStatus() {}

  static int done(boolean needsAttention) {
    return needsAttention ? NEEDS_ATTENTION : DONE;
  }
}
