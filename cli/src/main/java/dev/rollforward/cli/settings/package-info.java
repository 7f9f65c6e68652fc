/** Reads the YAML settings into the settings records of the other modules. */
package dev.rollforward.cli.settings;
