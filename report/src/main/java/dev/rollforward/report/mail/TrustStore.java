package dev.rollforward.report.mail;

import dev.rollforward.model.RollforwardException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** Trusts a private certificate authority. */
final class TrustStore {
  private TrustStore() {}

  static SSLSocketFactory trustingOnly(Path file) {
    try (InputStream pem = Files.newInputStream(file)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
        trusted.setCertificateEntry("authority-" + trusted.size(), certificate);
      }
      if (trusted.size() == 0) {
        throw new CertificateException("it is empty");
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (IOException e) {
      throw unusable(file, RollforwardException.reasonOf(e), e);
    } catch (GeneralSecurityException e) {
      throw unusable(file, "it holds no certificate that can be read", e);
    }
  }

  private static RollforwardException unusable(Path file, String reason, Exception cause) {
    return new RollforwardException(
        "Cannot use %s: %s.\nIn mail.ca-file, name a PEM file with the certificate of the mail server's authority."
            .formatted(file, reason),
        cause);
  }
}
