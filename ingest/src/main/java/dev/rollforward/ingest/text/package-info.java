/** Opens files as text, and cuts the text into CSV and JSON records. */
package dev.rollforward.ingest.text;
