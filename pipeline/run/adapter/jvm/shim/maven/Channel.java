package assay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;

/** Reads Assay's orders and writes its ledger. The adapter's ledger.go describes both. */
final class Channel {
  static final Path FOLDER = Paths.get(System.getProperty("assay.channel"));
  private static final String[] ORDERS = read();

  private Channel() {}

  private static String[] read() {
    try {
      return new String(Files.readAllBytes(FOLDER.resolve("orders")), UTF_8).split("\0\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> orders(String... key) {
    String prefix = String.join("\0", key) + "\0";
    List<String> values = new ArrayList<>();
    for (String order : ORDERS) {
      if (order.startsWith(prefix)) {
        values.add(order.substring(prefix.length()));
      }
    }
    return values;
  }

  static boolean asks(String mode) {
    return orders("mode").contains(mode);
  }

  static synchronized void record(String... fields) {
    byte[] entry = (String.join("\0", fields) + "\0\n").getBytes(UTF_8);
    try {
      Files.write(FOLDER.resolve("ledger"), entry, StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
