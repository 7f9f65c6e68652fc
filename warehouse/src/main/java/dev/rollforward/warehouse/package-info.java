/** The interface through which all modules run SQL and store rows. */
package dev.rollforward.warehouse;
