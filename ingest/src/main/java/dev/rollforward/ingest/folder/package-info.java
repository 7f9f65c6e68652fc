/** The folder source, which reads new and growing files. */
package dev.rollforward.ingest.folder;
