/** The service: one Quartz job for each source and table, and a few for the nightly work. */
package dev.rollforward.scheduler;
