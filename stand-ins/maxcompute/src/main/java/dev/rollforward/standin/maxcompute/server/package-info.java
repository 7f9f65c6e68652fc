/** The server that MaxCompute's SDK talks to in tests. It runs SQL on Spark. */
package dev.rollforward.standin.maxcompute.server;
