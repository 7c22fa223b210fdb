package frond.cli.emulate;

import frond.emulator.file.Values;
import frond.emulator.hardware.PacketSizes;
import frond.emulator.traffic.Traffic;
import frond.topologies.support.BadInputException;
import frond.topologies.text.Place;
import frond.topologies.text.Quantity;
import frond.topologies.text.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the options whose values have units, in the same way as files have them. */
final class Converters {
  private Converters() {}

  /** Hands a value's fault to picocli, which names the option. */
  abstract static class Converter<T> implements ITypeConverter<T> {
    abstract T read(Place place, String text);

    @Override
    public T convert(String text) {
      try {
        return read(Place.whole(""), text.strip());
      } catch (BadInputException e) {
        throw new TypeConversionException(String.valueOf(e.getMessage()).replaceFirst("^: ", ""));
      }
    }
  }

  static final class Duration extends Converter<Long> {
    @Override
    Long read(Place place, String text) {
      return Values.time(place, text, "");
    }
  }

  static final class Load extends Converter<Double> {
    @Override
    Double read(Place place, String text) {
      double load = place.number("load", text);
      Traffic.checkLoad(load);
      return load;
    }
  }

  static final class Count extends Converter<Long> {
    @Override
    Long read(Place place, String text) {
      boolean grouped = text.matches("\\d{1,3}([,_]\\d{3})+");
      return Values.count(place, "number", grouped ? text.replaceAll("[,_]", "") : text);
    }
  }

  /** Bytes, as in {@code 4096}, {@code 1.5MB} or {@code 64KiB}. A bare K, M or G is binary. */
  static final class Bytes extends Converter<Long> {
    private static final Pattern SIZE =
        Pattern.compile("(.*\\d)\\h*(?:([kmgt])(i?))?(b|bytes?)?", Pattern.CASE_INSENSITIVE);

    @Override
    Long read(Place place, String text) {
      Matcher size = SIZE.matcher(text);
      if (!size.matches()) {
        throw place.bad(Source.quote(text) + " is no size such as 4096, 64KiB or 1MB");
      }
      if (text.matches(".*[KMGT]i?b")) {
        throw place.bad(Source.quote(text) + " may mean bits; give bytes, as in 64KiB or 1MB");
      }
      if (size.group(2) == null) {
        return new Count().read(place, size.group(1));
      }
      int power = 1 + "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT));
      boolean decimal = size.group(3).isEmpty() && size.group(4) != null;
      double bytes = place.number("size", size.group(1)) * Math.pow(decimal ? 1000 : 1024, power);
      return Values.count(place, "number of bytes", String.valueOf(Math.rint(bytes)));
    }
  }

  static final class Bandwidth extends Converter<Double> {
    @Override
    Double read(Place place, String text) {
      if (text.matches("[\\d.,]+")) {
        throw place.bad("the bandwidth needs a unit, as in 100Mbps or 10Gbps");
      }
      return Quantity.BANDWIDTH.parse(place, text, "bit/s");
    }
  }

  /** {@code 1500}, {@code imix}, or sizes with weights such as {@code 64:7,1500:1}. */
  static final class Sizes extends Converter<PacketSizes> {
    @Override
    PacketSizes read(Place place, String text) {
      if (text.equalsIgnoreCase("imix")) {
        return PacketSizes.IMIX;
      }
      if (text.matches("\\d{1,2},\\d{3}") && Integer.parseInt(text.split(",", 2)[0]) < 20) {
        throw place.bad("write the packet size without a comma, or give each size a weight");
      }
      List<PacketSizes.Share> shares = new ArrayList<>();
      for (String item : text.split(",", -1)) {
        String[] parts = item.strip().split(":", 2);
        double weight = parts.length == 1 ? 1 : place.number("weight", parts[1]);
        shares.add(new PacketSizes.Share(place.count("packet size", parts[0]), weight));
      }
      return new PacketSizes(shares);
    }
  }
}
