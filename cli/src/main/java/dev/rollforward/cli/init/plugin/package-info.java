/** Drafts settings from the DataHub plugin's configure.xml. */
package dev.rollforward.cli.init.plugin;
