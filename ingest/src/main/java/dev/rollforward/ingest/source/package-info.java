/** What every source has: settings, polls, saved positions and gaps. */
package dev.rollforward.ingest.source;
