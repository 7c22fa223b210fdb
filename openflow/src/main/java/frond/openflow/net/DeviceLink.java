package frond.openflow.net;

/** One direction of a cable between two switch ports. */
public record DeviceLink(ConnectPoint src, ConnectPoint dst) {
  public DeviceLink reversed() {
    return new DeviceLink(dst, src);
  }
}
