package dev.rollforward.warehouse.embedded;

import dev.rollforward.model.SafeText;
import dev.rollforward.warehouse.WarehouseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The version of the folder's layout, kept in its {@code FORMAT} file. */
final class StorageFormat {
  private static final String VERSION = "1";

  private StorageFormat() {}

  static Path checkOrCreate(Path folder) throws IOException {
    Path file = folder.resolve("FORMAT");
    if (Files.notExists(file)) {
      return Disk.write(folder.resolve(".FORMAT.new"), file, VERSION + "\n");
    }
    String found = Files.readString(file).strip();
    if (!found.equals(VERSION)) {
      throw new WarehouseException(
          "Cannot open the warehouse in %s: it has format %s, and this rollforward reads format %s.\nNothing was changed. Use the newer rollforward that wrote it."
              .formatted(folder, SafeText.excerpt(found), VERSION));
    }
    return file;
  }
}
