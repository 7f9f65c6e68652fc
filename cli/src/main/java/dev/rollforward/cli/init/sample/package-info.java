/** Drafts settings from a sample of changes. */
package dev.rollforward.cli.init.sample;
