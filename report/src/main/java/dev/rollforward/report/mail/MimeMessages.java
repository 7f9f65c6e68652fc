package dev.rollforward.report.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ledger.MailMessage;
import dev.rollforward.model.SafeText;
import jakarta.activation.CommandMap;
import jakarta.activation.DataHandler;
import jakarta.activation.MailcapCommandMap;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Part;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import jakarta.mail.util.ByteArrayDataSource;
import java.time.format.DateTimeFormatter;
import org.eclipse.angus.mail.handlers.multipart_mixed;

/** Turns a mail message into MIME: text, HTML and an optional attachment. */
final class MimeMessages {
  static {
    // The ODPS SDK brings the old javax.mail. Its mailcap file names handlers that Jakarta Mail
    // cannot use, and may be found first. An entry that is made in code wins over every file.
    MailcapCommandMap handlers = new MailcapCommandMap();
    handlers.addMailcap("multipart/*;; x-java-content-handler=" + multipart_mixed.class.getName());
    CommandMap.setDefaultCommandMap(handlers);
  }

  private MimeMessages() {}

  static MimeMessage of(MailMessage message, MailSettings settings, Session session)
      throws MessagingException {
    String sender = settings.from().getAddress();
    MimeMessage mime =
        new MimeMessage(session) {
          @Override
          protected void updateMessageID() throws MessagingException {
            setHeader(
                "Message-ID", "<" + message.id() + sender.substring(sender.lastIndexOf('@')) + ">");
          }
        };
    mime.setFrom(settings.from());
    mime.setRecipients(Message.RecipientType.TO, settings.to().toArray(InternetAddress[]::new));
    mime.setSubject(SafeText.printable(message.subject()), UTF_8.name());
    mime.setHeader("Date", DateTimeFormatter.RFC_1123_DATE_TIME.format(message.writtenAt()));
    // This header prevents out-of-office replies.
    mime.setHeader("Auto-Submitted", "auto-generated");
    mime.setContent(content(message));
    mime.saveChanges();
    return mime;
  }

  private static MimeMultipart content(MailMessage message) throws MessagingException {
    MimeMultipart alternatives =
        new MimeMultipart(
            "alternative", part(message.text(), "text/plain"), part(message.html(), "text/html"));
    if (message.attachment() == null) {
      return alternatives;
    }
    MimeBodyPart body = new MimeBodyPart();
    body.setContent(alternatives);
    MimeBodyPart attachment = part(message.attachment(), "text/csv");
    attachment.setDisposition(Part.ATTACHMENT);
    attachment.setFileName("samples.csv");
    // Line breaks inside values must arrive as they are.
    attachment.setHeader("Content-Transfer-Encoding", "base64");
    return new MimeMultipart(body, attachment);
  }

  private static MimeBodyPart part(String text, String type) throws MessagingException {
    MimeBodyPart part = new MimeBodyPart();
    part.setDataHandler(
        new DataHandler(new ByteArrayDataSource(text.getBytes(UTF_8), type + "; charset=UTF-8")));
    return part;
  }
}
