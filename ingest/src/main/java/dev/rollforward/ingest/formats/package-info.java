/** Reads the change formats of GoldenGate, Debezium, DTS and the DataHub plugin. */
package dev.rollforward.ingest.formats;
