/** Plans and builds one day's snapshot from the previous snapshot and the log. */
package dev.rollforward.merge;
