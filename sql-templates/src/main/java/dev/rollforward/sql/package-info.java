/** Renders every warehouse statement from its FreeMarker template. */
package dev.rollforward.sql;
