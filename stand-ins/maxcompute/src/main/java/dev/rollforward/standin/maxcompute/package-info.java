/** Starts and controls the MaxCompute stand-in from a test. */
package dev.rollforward.standin.maxcompute;
