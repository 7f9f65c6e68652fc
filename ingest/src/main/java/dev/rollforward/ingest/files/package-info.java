/** Ingests and samples files of changes. */
package dev.rollforward.ingest.files;
