/** Maps a source table's names and notation to a table in the warehouse. */
package dev.rollforward.ingest.table;
