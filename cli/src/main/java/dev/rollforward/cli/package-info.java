/**
 * The commands: their options and their output. {@code Workspace} wires the other modules together.
 */
package dev.rollforward.cli;
