/** The vocabulary that all modules share: tables, columns, days, checks and errors. */
package dev.rollforward.model;
