/** The MaxCompute warehouse, through Alibaba's SDK. */
package dev.rollforward.warehouse.maxcompute;
