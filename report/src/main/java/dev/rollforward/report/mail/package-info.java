/** Sends the outbox's messages through an SMTP server. */
package dev.rollforward.report.mail;
