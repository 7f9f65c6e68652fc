/** Answers questions and changes nothing: the status, and the history of a row. */
package dev.rollforward.pipeline.status;
