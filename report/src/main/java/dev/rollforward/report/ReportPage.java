package dev.rollforward.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import freemarker.template.Configuration;
import freemarker.template.TemplateException;
import freemarker.template.TemplateExceptionHandler;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Locale;
import java.util.Map;

/** The report as one HTML page that needs no other file. */
final class ReportPage {
  // Gmail cuts a message off at about 102 KB.
  private static final int MAX_MAIL_BYTES = 90_000;
  private static final ObjectMapper TO_MAPS = new ObjectMapper();
  private static final Configuration FREEMARKER = new Configuration(Configuration.VERSION_2_3_34);

  static {
    FREEMARKER.setClassForTemplateLoading(ReportPage.class, "");
    FREEMARKER.setEncoding(Locale.ROOT, UTF_8.name());
    FREEMARKER.setLocale(Locale.ROOT);
    FREEMARKER.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);
  }

  private ReportPage() {}

  static String of(Digest digest) {
    return render(digest, false);
  }

  /** The same page, with its charts in block characters if it would otherwise be cut off. */
  static String forMail(Digest digest) {
    String page = of(digest);
    return page.getBytes(UTF_8).length <= MAX_MAIL_BYTES ? page : render(digest, true);
  }

  private static String render(Digest digest, boolean compact) {
    // FreeMarker cannot read a record that is not public, so it gets maps.
    Map<String, Object> model =
        Map.of(
            "digest",
            TO_MAPS.convertValue(digest, Object.class),
            "headings",
            TableRow.HEADINGS,
            "compact",
            compact);
    StringWriter page = new StringWriter();
    try {
      // The extension .ftlh turns on HTML escaping for every value.
      FREEMARKER.getTemplate("page.ftlh").process(model, page);
    } catch (IOException | TemplateException e) {
      throw new IllegalStateException("Cannot render the report's page", e);
    }
    // This removes only the template's indentation. Line breaks in values are already escaped.
    return page.toString().replaceAll("\n\\s+", "\n").replaceAll("\n(?=</?t[dh]\\b|</tr)", "");
  }
}
