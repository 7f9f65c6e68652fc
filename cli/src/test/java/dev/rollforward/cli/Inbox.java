package dev.rollforward.cli;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** A mail server on loopback, whose mails are read as their subject and text. */
final class Inbox implements AutoCloseable {
  private final GreenMail server =
      new GreenMail(new ServerSetup(0, "127.0.0.1", ServerSetup.PROTOCOL_SMTP));
  private int read;

  Inbox() {
    server.start();
  }

  String setting() {
    return "mail: {host: 127.0.0.1, port: %s, security: none, from: merge@example.com, to: [ops@example.com]}"
        .formatted(port());
  }

  int port() {
    return server.getSmtp().getPort();
  }

  /** Those that came since the last call. */
  List<String> takeNew() {
    List<String> mails =
        Stream.of(server.getReceivedMessages()).skip(read).map(Inbox::textOf).toList();
    read += mails.size();
    return mails;
  }

  private static String textOf(MimeMessage mail) {
    try {
      Part part = mail;
      while (part.getContent() instanceof Multipart parts) {
        part = parts.getBodyPart(0);
      }
      return mail.getSubject() + "\n" + part.getContent().toString().replaceAll("\\s+", " ");
    } catch (IOException | MessagingException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    server.stop();
  }
}
