/** The change type, which every format produces and the log takes. */
package dev.rollforward.ingest.changes;
