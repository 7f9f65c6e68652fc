/** Brings rows in: loads, change files, sources and retried rejects. */
package dev.rollforward.pipeline.ingest;
