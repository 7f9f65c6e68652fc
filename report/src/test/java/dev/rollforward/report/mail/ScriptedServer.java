package dev.rollforward.report.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.rollforward.report.mail.MailSettings.Security;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** An SMTP server for what GreenMail cannot do: STARTTLS, and refusing as it is told. */
final class ScriptedServer implements AutoCloseable {
  static final String HANG_UP = "hang up";
  static final String SILENCE = "silence";

  /** The answer to any command or message that contains the key. */
  final Map<String, String> answers = new ConcurrentHashMap<>();

  final List<String> commands = new CopyOnWriteArrayList<>();

  /** Each entry is the recipient, a space, and the subject. */
  final List<String> delivered = new CopyOnWriteArrayList<>();

  private final ServerSocket listener = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  private final Security security;
  private final @Nullable SSLContext certificate;

  ScriptedServer(Security security, @Nullable SSLContext certificate) throws IOException {
    this.security = security;
    this.certificate = certificate;
    new Thread(this::serve, "scripted-smtp").start();
  }

  int port() {
    return listener.getLocalPort();
  }

  private void serve() {
    while (!listener.isClosed()) {
      try (Socket client = listener.accept()) {
        Socket socket = security == Security.TLS ? encrypted(client) : client;
        say(socket, "220 ready");
        converse(socket);
      } catch (IOException ignored) {
        // The client left, as it does when it refuses the certificate.
      }
    }
  }

  private void converse(Socket socket) throws IOException {
    BufferedReader lines =
        new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    List<String> recipients = new ArrayList<>();
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      commands.add(line);
      String answer = answerTo(line, usualAnswer(line, socket instanceof SSLSocket));
      if (line.startsWith("RCPT") && answer.startsWith("250")) {
        recipients.add(line.replaceAll(".*<|>", ""));
      }
      say(socket, answer);
      if (line.equals("STARTTLS")) {
        converse(encrypted(socket));
        return;
      }
      if (line.equals("DATA")) {
        receive(
            socket,
            lines.lines().takeWhile(text -> !text.equals(".")).collect(joining("\n")),
            recipients);
      }
    }
  }

  private void receive(Socket socket, String message, List<String> recipients) throws IOException {
    String answer = answerTo(message, "250 taken");
    if (answer.startsWith("250")) {
      recipients.forEach(
          to ->
              delivered.add(to + " " + message.replaceFirst("(?s).*?\nSubject: ([^\n]*).*", "$1")));
    }
    say(socket, answer);
  }

  private String usualAnswer(String command, boolean isEncrypted) {
    return switch (command.split(" ", 2)[0]) {
      case "EHLO" ->
          security == Security.STARTTLS && !isEncrypted
              ? "250-hello\r\n250 STARTTLS"
              : "250-hello\r\n250 AUTH PLAIN";
      case "STARTTLS" -> "220 go ahead";
      case "AUTH" -> "235 welcome";
      case "DATA" -> "354 go ahead";
      case "QUIT" -> "221 bye";
      default -> "250 fine";
    };
  }

  private String answerTo(String text, String usual) {
    return answers.keySet().stream()
        .filter(text::contains)
        .map(answers::get)
        .findFirst()
        .orElse(usual);
  }

  private Socket encrypted(Socket plain) throws IOException {
    return certificate.getSocketFactory().createSocket(plain, null, true);
  }

  private static void say(Socket socket, String answer) throws IOException {
    if (answer.equals(HANG_UP)) {
      socket.close();
    } else if (!answer.equals(SILENCE)) {
      socket.getOutputStream().write((answer + "\r\n").getBytes(UTF_8));
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
