package dev.rollforward.standin.maxcompute.server;

/** An error in the service's style: an HTTP error, or the result of a failed instance. */
final class Refusal extends RuntimeException {
  static final String DENIED = "ODPS-0420095: Access Denied - Authorization Failed [4019], ";

  private final int status;
  private final String code;
  private final String text;

  Refusal(int status, String code, String text) {
    super(text);
    this.status = status;
    this.code = code;
    this.text = text;
  }

  static Refusal invalid(String text) {
    return new Refusal(400, "InvalidArgument", text);
  }

  static Refusal missing(String code, String text) {
    return new Refusal(404, code, text);
  }

  static Refusal internal() {
    return new Refusal(
        500, "InternalServerError", "ODPS-0010000:System internal error - please try again");
  }

  static Refusal flowExceeded() {
    return new Refusal(429, "FlowExceeded", "Your flow quota is exceeded.");
  }

  static Refusal syntax(String problem) {
    return invalid("ODPS-0130161:Parse exception - " + problem);
  }

  static Refusal semantic(String problem) {
    return invalid("ODPS-0130071:Semantic analysis exception - " + problem);
  }

  /** Refuses something that the stand-in does not implement, although the service may accept it. */
  static Refusal unsupported(String what) {
    return semantic("the stand-in does not support " + what);
  }

  Refusal causedBy(Throwable cause) {
    initCause(cause);
    return this;
  }

  int status() {
    return status;
  }

  String code() {
    return code;
  }

  String text() {
    return text;
  }
}
