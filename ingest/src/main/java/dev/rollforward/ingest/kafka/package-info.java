/** The Kafka source. */
package dev.rollforward.ingest.kafka;
