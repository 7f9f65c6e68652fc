package dev.rollforward.ingest;

/** What a reader tells the user while it works. */
public interface ProgressListener {
  /** Called often. Where the size is not known it is 0, and the input names what is counted. */
  void progress(String input, long done, long size);

  /** Something that was passed over, or read in a way that the user may not expect. */
  void note(String message);
}
