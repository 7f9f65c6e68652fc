/** Sets up Logback: the format of a line, the levels, and the hiding of secrets. */
package dev.rollforward.cli.logging;
