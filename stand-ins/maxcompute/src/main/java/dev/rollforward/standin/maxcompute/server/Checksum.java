package dev.rollforward.standin.maxcompute.server;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** CRC32C over little-endian values. Each method returns the value that it was given. */
final class Checksum {
  private final CRC32C crc = new CRC32C();

  int addInt(int value) {
    crc.update(ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putInt(value).array());
    return value;
  }

  long addLong(long value) {
    crc.update(ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(value).array());
    return value;
  }

  boolean addBoolean(boolean value) {
    crc.update(value ? 1 : 0);
    return value;
  }

  byte[] addBytes(byte[] value) {
    crc.update(value);
    return value;
  }

  int value() {
    return (int) crc.getValue();
  }
}
