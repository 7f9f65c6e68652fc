/** Times merges and ingests on the embedded warehouse, against hand-written SQL. */
package dev.rollforward.benchmark;
