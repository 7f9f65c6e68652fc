/** Reads dumps and changes into the warehouse. This package holds only what all its parts share. */
package dev.rollforward.ingest;
