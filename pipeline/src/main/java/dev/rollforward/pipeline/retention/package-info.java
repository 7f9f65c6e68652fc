/** Decides which old snapshots and logs may be dropped, and drops them. */
package dev.rollforward.pipeline.retention;
