/** Stores changes in their tables' logs, and keeps and retries rejects. */
package dev.rollforward.ingest.changelog;
