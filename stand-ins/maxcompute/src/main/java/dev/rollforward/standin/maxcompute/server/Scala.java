package dev.rollforward.standin.maxcompute.server;

import java.util.List;
import scala.collection.JavaConverters;
import scala.collection.Seq;

/** Converts between Scala's collections and Java's. */
final class Scala {
  private Scala() {}

  static <T> List<T> list(Seq<T> items) {
    return JavaConverters.seqAsJavaList(items);
  }

  static <T> Seq<T> seq(List<T> items) {
    return JavaConverters.asScalaBuffer(items).toVector();
  }
}
