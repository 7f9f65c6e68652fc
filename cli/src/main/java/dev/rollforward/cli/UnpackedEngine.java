package dev.rollforward.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * For the launcher's {@code prepare}: writes a jar that holds DuckDB's native library uncompressed.
 * With that jar first on the class path, every start is half a second quicker.
 */
final class UnpackedEngine {
  private UnpackedEngine() {}

  public static void main(String[] arguments) throws IOException {
    String name =
        "libduckdb_java.so_linux_" + System.getProperty("os.arch").replace("aarch64", "arm64");
    try (InputStream library = ClassLoader.getSystemResourceAsStream(name);
        ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(Path.of(arguments[0])))) {
      if (library != null) {
        jar.setLevel(Deflater.NO_COMPRESSION);
        jar.putNextEntry(new ZipEntry(name));
        library.transferTo(jar);
      }
    }
  }
}
