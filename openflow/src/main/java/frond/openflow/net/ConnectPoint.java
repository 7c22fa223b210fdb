package frond.openflow.net;

/** One port of one switch. */
public record ConnectPoint(DeviceId device, PortNumber port) implements Comparable<ConnectPoint> {
  public static ConnectPoint of(long device, long port) {
    return new ConnectPoint(new DeviceId(device), new PortNumber(port));
  }

  @Override
  public int compareTo(ConnectPoint other) {
    int order = device.compareTo(other.device);
    return order != 0 ? order : port.compareTo(other.port);
  }

  @Override
  public String toString() {
    return device + "/" + port;
  }
}
