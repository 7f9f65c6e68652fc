package dev.rollforward.cli.logging;

import ch.qos.logback.classic.Level;

/**
 * The values of {@code --log-level}. Libraries never log below INFO, because their debug lines hold
 * signed requests and row values.
 */
public enum LogLevel {
  ERROR(Level.ERROR, Level.ERROR),
  WARN(Level.WARN, Level.WARN),
  INFO(Level.INFO, Level.WARN),
  DEBUG(Level.DEBUG, Level.INFO);

  final int own;
  final int libraries;

  LogLevel(Level own, Level libraries) {
    this.own = own.toInt();
    this.libraries = libraries.toInt();
  }
}
