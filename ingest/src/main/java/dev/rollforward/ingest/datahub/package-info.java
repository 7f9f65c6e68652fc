/** DataHub topics, as sources and as destinations. */
package dev.rollforward.ingest.datahub;
