/** Tests the set-up of the warehouse, for the check command. */
package dev.rollforward.pipeline.check;
