/** The embedded warehouse: DuckDB over Parquet files in a local folder. */
package dev.rollforward.warehouse.embedded;
