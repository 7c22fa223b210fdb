package frond.cli.options;

import java.net.Inet6Address;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads {@code HOST:PORT}. A port alone is on loopback, and an IPv6 address goes in brackets. */
public final class AddressConverter implements ITypeConverter<InetSocketAddress> {
  private static final Pattern ADDRESS = Pattern.compile("(?:(\\[.+]|[^:]+)?:)?(\\d{1,5})");

  @Override
  public InetSocketAddress convert(String text) {
    Matcher parts = ADDRESS.matcher(text.strip());
    if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xffff) {
      throw new TypeConversionException("'" + text + "' is not HOST:PORT, as in 127.0.0.1:6653");
    }
    String host = parts.group(1) == null ? "127.0.0.1" : parts.group(1);
    InetSocketAddress address = new InetSocketAddress(host, Integer.parseInt(parts.group(2)));
    if (address.isUnresolved()) {
      throw new TypeConversionException("no address is known for '" + host + "'");
    }
    return address;
  }

  /** An address in the form that this reads. */
  public static String text(InetSocketAddress address) {
    String host = address.getAddress().getHostAddress();
    boolean bracketed = address.getAddress() instanceof Inet6Address;
    return (bracketed ? "[" + host + "]" : host) + ":" + address.getPort();
  }
}
