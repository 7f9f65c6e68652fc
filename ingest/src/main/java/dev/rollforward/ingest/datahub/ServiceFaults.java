package dev.rollforward.ingest.datahub;

import com.aliyun.datahub.client.exception.DatahubClientException;
import com.aliyun.datahub.client.model.FieldType;
import dev.rollforward.model.SafeText;
import dev.rollforward.warehouse.Credentials;
import java.util.Objects;

/** Tells which of the SDK's failures may pass, and what to do about the others. */
final class ServiceFaults {
  private static final int TOO_MANY_REQUESTS = 429;
  private static final int SERVER_ERRORS = 500;
  private static final int CLIENT_ERRORS = 400;

  private ServiceFaults() {}

  static String codeOf(DatahubClientException fault) {
    return Objects.toString(fault.getErrorCode(), "");
  }

  /** The service's statuses are not documented, so a code that is known counts for more. */
  static boolean mayPass(DatahubClientException fault) {
    return switch (codeOf(fault)) {
      case "LimitExceeded", "InternalServerError", "ServiceUnavailable", "ShardNotReady" -> true;
      case "" ->
          !hasUnknownFieldType(fault) && (fault.getHttpStatus() < CLIENT_ERRORS || isBusy(fault));
      default -> fault.getClass() == DatahubClientException.class && isBusy(fault);
    };
  }

  static String explain(DatahubClientException fault, Credentials credentials) {
    if (hasUnknownFieldType(fault)) {
      return "it has a field of a type that the SDK cannot read, such as JSON.\n"
          + "Use a topic with a STRING field in its place.";
    }
    String code = codeOf(fault);
    String request = fault.getRequestId() == null ? "" : " (request " + fault.getRequestId() + ")";
    String said = (code.isEmpty() ? "" : code + ": ") + fault.getErrorMessage() + request;
    return SafeText.printable(credentials.redact(said)) + ".\n" + remedy(code);
  }

  private static String remedy(String code) {
    return switch (code) {
      case "Unauthorized", "ExpiredAccessToken" ->
          "The login was refused. Check ALIBABA_CLOUD_ACCESS_KEY_ID,"
              + " ALIBABA_CLOUD_ACCESS_KEY_SECRET and ALIBABA_CLOUD_SECURITY_TOKEN, or the"
              + " credentials-file.";
      case "NoPermission" ->
          "Allow the key's account to describe the topic, to list its shards, and to read or write"
              + " its records.";
      case "NoSuchProject", "NoSuchTopic", "ResourceNotFound" ->
          "Check project and topic, and that the endpoint is of their region. Or create the topic.";
      case "LimitExceeded" -> "The topic is throttled. Give it more shards, or raise retry-for.";
      case "" -> "Check the endpoint, and that this machine can reach it.";
      default -> "Look at the topic in DataHub's console, then try again.";
    };
  }

  private static boolean isBusy(DatahubClientException fault) {
    return fault.getHttpStatus() >= SERVER_ERRORS || fault.getHttpStatus() == TOO_MANY_REQUESTS;
  }

  private static boolean hasUnknownFieldType(DatahubClientException fault) {
    return Objects.toString(fault.getErrorMessage(), "")
        .contains("No enum constant " + FieldType.class.getName());
  }
}
