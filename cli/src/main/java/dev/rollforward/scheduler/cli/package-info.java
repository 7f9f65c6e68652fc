/** The main class, under its released name. */
package dev.rollforward.scheduler.cli;
