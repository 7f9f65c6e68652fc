/** The checks of a day's snapshot, such as row balance and continuity. */
package dev.rollforward.merge.check;
