/** Times the MaxCompute SQL on a local Spark. */
package dev.rollforward.benchmark.spark;
