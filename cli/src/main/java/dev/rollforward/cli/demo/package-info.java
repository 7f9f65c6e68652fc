/** Generates the orders and changes of the demo command. */
package dev.rollforward.cli.demo;
