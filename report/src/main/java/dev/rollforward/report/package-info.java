/**
 * Shows the checks of each table and day as text, a page, JSON and CSV, and saves and mails them.
 */
package dev.rollforward.report;
