/** A loopback server that DataHub's SDK talks to in tests. */
package dev.rollforward.standin.datahub;
