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

/** Puts a letter into the form in which it travels. */
final class MimeLetter {
  static {
    // The ODPS SDK brings the old javax.mail, whose mailcap file can be found first, and names
    // handlers that Jakarta Mail cannot use. An entry made in code comes before every file.
    MailcapCommandMap handlers = new MailcapCommandMap();
    handlers.addMailcap("multipart/*;; x-java-content-handler=" + multipart_mixed.class.getName());
    CommandMap.setDefaultCommandMap(handlers);
  }

  private MimeLetter() {}

  static MimeMessage of(MailMessage letter, MailSettings settings, Session session)
      throws MessagingException {
    String sender = settings.from().getAddress();
    MimeMessage message =
        new MimeMessage(session) {
          @Override
          protected void updateMessageID() throws MessagingException {
            setHeader(
                "Message-ID", "<" + letter.id() + sender.substring(sender.lastIndexOf('@')) + ">");
          }
        };
    message.setFrom(settings.from());
    message.setRecipients(Message.RecipientType.TO, settings.to().toArray(InternetAddress[]::new));
    message.setSubject(SafeText.printable(letter.subject()), UTF_8.name());
    message.setHeader("Date", DateTimeFormatter.RFC_1123_DATE_TIME.format(letter.writtenAt()));
    // Keeps out-of-office replies away.
    message.setHeader("Auto-Submitted", "auto-generated");
    message.setContent(content(letter));
    message.saveChanges();
    return message;
  }

  private static MimeMultipart content(MailMessage letter) throws MessagingException {
    MimeMultipart forms =
        new MimeMultipart(
            "alternative", part(letter.text(), "text/plain"), part(letter.html(), "text/html"));
    if (letter.attachment() == null) {
      return forms;
    }
    MimeBodyPart body = new MimeBodyPart();
    body.setContent(forms);
    MimeBodyPart attachment = part(letter.attachment(), "text/csv");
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
