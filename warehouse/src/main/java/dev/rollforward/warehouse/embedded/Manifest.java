package dev.rollforward.warehouse.embedded;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.model.Fingerprint;
import dev.rollforward.model.Partition;
import dev.rollforward.sql.ParquetStatements;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32C;

/**
 * What was written into one partition. It is stored beside the data files, with its own checksum.
 *
 * @param partition the table's name and the day, which shows a folder that is in the wrong place
 */
record Manifest(String partition, SortedMap<String, Entry> files) {
  /** Parquet tools skip a name that starts with an underscore. */
  static final String FILE_NAME = "_manifest.json";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int BUFFER_BYTES = 256 << 10;

  /** One data file. The checksum is the CRC-32C of all its bytes. */
  record Entry(long bytes, long rows, long checksum) {}

  static Manifest of(Partition partition, Map<String, Entry> files) {
    return new Manifest(partition.toString(), new TreeMap<>(files));
  }

  /** Reads files to make their entries. It fails on a file that is not Parquet. */
  static Map<String, Entry> describe(DuckDbConnection connection, List<Path> files) {
    Map<Path, Long> rows = new HashMap<>();
    if (!files.isEmpty()) {
      connection.query(
          ParquetStatements.countRowsOfFiles(files.stream().map(Path::toString).toList()),
          row -> rows.put(Path.of(row.text("path")), row.count("row_count")));
    }
    return files.parallelStream()
        .collect(
            toMap(
                Disk::nameOf,
                file ->
                    Disk.attempt(
                        "read " + file,
                        () ->
                            new Entry(
                                Files.size(file),
                                requireNonNull(rows.get(file)),
                                checksumOf(file)))));
  }

  static long checksumOf(Path file) throws IOException {
    CRC32C checksum = new CRC32C();
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
    try (FileChannel channel = FileChannel.open(file)) {
      while (channel.read(buffer.clear()) >= 0) {
        checksum.update(buffer.flip());
      }
    }
    return checksum.getValue();
  }

  /** Empty if the folder's manifest is missing, or has changed since it was written. */
  static Optional<Manifest> read(Path folder) throws IOException {
    JsonNode json;
    try {
      json = JSON.readTree(Files.readAllBytes(folder.resolve(FILE_NAME)));
    } catch (NoSuchFileException | JsonProcessingException | CharConversionException unreadable) {
      return Optional.empty();
    }
    SortedMap<String, Entry> files = new TreeMap<>();
    json.path("files")
        .forEachEntry(
            (name, file) ->
                files.put(
                    name,
                    new Entry(
                        file.path("bytes").asLong(),
                        file.path("rows").asLong(),
                        file.path("crc32c").asLong())));
    return Optional.of(new Manifest(json.path("partition").asText(), files))
        .filter(manifest -> manifest.checksum().equals(json.path("checksum").asText()));
  }

  String text() {
    return content().put("checksum", checksum()) + "\n";
  }

  long rows() {
    return files.values().stream().mapToLong(Entry::rows).sum();
  }

  Manifest exchanging(Set<String> removed, Map<String, Entry> added) {
    SortedMap<String, Entry> changed = new TreeMap<>(files);
    changed.keySet().removeAll(removed);
    changed.putAll(added);
    return new Manifest(partition, changed);
  }

  private String checksum() {
    return Fingerprint.of(List.of(content()));
  }

  private ObjectNode content() {
    ObjectNode json = JSON.createObjectNode().put("partition", partition);
    ObjectNode entries = json.putObject("files");
    files.forEach(
        (name, file) ->
            entries
                .putObject(name)
                .put("bytes", file.bytes())
                .put("rows", file.rows())
                .put("crc32c", file.checksum()));
    return json;
  }
}
