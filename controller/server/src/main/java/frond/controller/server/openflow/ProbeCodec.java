package frond.controller.server.openflow;

import frond.openflow.flow.Frame;
import frond.openflow.net.ConnectPoint;
import frond.openflow.net.MacAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * Link probes as LLDP frames that only this controller can make. Beside LLDP's three mandatory
 * fields is one of its own, signed with a key that lives and dies with the process:
 *
 * <pre>
 * 0        12               24      32                33          49
 * | source | meant for (0s) | clock | on connect flag | signature |
 * </pre>
 */
final class ProbeCodec {
  /**
   * @param meantFor the only port at which the probe counts; empty for one that explores
   * @param onConnect whether a switch's connecting has just set it off, which no host can cause
   */
  record Probe(ConnectPoint source, Optional<ConnectPoint> meantFor, boolean onConnect) {}

  private static final MacAddress NEAREST_BRIDGE = new MacAddress(0x0180_c200_000eL);
  private static final String ALGORITHM = "HmacSHA256";

  /** Generous, as a busy controller reads its probes late. The challenge is what stops a replay. */
  private static final Duration LIFETIME = Duration.ofMinutes(2);

  private static final Duration ON_CONNECT_LIFETIME = Duration.ofSeconds(2);
  private static final ConnectPoint ANYWHERE = ConnectPoint.of(0, 0);
  private static final int CHASSIS_ID = 1;
  private static final int PORT_ID = 2;
  private static final int TIME_TO_LIVE = 3;
  private static final int ORGANISATION = 127;
  private static final int LOCALLY_ASSIGNED = 7;
  private static final int LOCAL_ORGANISATION_AND_SUBTYPE = 0x62000001;
  private static final int BODY_AT = 28;
  private static final int BODY = 33;
  private static final int SIGNATURE = 16;

  private final Mac signer;

  ProbeCodec() {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    try {
      signer = Mac.getInstance(ALGORITHM);
      signer.init(new SecretKeySpec(key, ALGORITHM));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java has " + ALGORITHM, e);
    }
  }

  Frame encode(Probe probe) {
    ConnectPoint source = probe.source();
    ByteBuffer out = ByteBuffer.allocate(BODY_AT + BODY + SIGNATURE + 2);
    field(out, CHASSIS_ID, 9).put((byte) LOCALLY_ASSIGNED).putLong(source.device().value());
    field(out, PORT_ID, 5).put((byte) LOCALLY_ASSIGNED).putInt((int) source.port().value());
    field(out, TIME_TO_LIVE, 2).putShort((short) LIFETIME.toSeconds());
    field(out, ORGANISATION, 4 + BODY + SIGNATURE).putInt(LOCAL_ORGANISATION_AND_SUBTYPE);
    put(out, source);
    put(out, probe.meantFor().orElse(ANYWHERE));
    out.putLong(System.nanoTime()).put((byte) (probe.onConnect() ? 1 : 0));
    out.put(sign(out.slice(BODY_AT, BODY)));
    return Frame.of(NEAREST_BRIDGE, MacAddress.CONTROLLER, Frame.LLDP, out.array());
  }

  /** Empty unless this controller made the frame, and lately. */
  Optional<Probe> decode(Frame frame) {
    ByteBuffer in = frame.payload();
    if (in.limit() < BODY_AT + BODY + SIGNATURE) {
      return Optional.empty();
    }
    byte[] signature = new byte[SIGNATURE];
    in.get(BODY_AT + BODY, signature);
    if (!MessageDigest.isEqual(signature, sign(in.slice(BODY_AT, BODY)))) {
      return Optional.empty();
    }
    ConnectPoint source = get(in.position(BODY_AT));
    Optional<ConnectPoint> meantFor = Optional.of(get(in)).filter(at -> !at.equals(ANYWHERE));
    long age = System.nanoTime() - in.getLong();
    boolean onConnect = in.get() != 0 && age < ON_CONNECT_LIFETIME.toNanos();
    return Optional.of(new Probe(source, meantFor, onConnect))
        .filter(probe -> age < LIFETIME.toNanos());
  }

  private byte[] sign(ByteBuffer body) {
    signer.update(body);
    return Arrays.copyOf(signer.doFinal(), SIGNATURE);
  }

  private static ByteBuffer field(ByteBuffer out, int type, int length) {
    return out.putChar((char) ((type << 9) | length));
  }

  private static void put(ByteBuffer out, ConnectPoint point) {
    out.putLong(point.device().value()).putInt((int) point.port().value());
  }

  private static ConnectPoint get(ByteBuffer in) {
    return ConnectPoint.of(in.getLong(), Integer.toUnsignedLong(in.getInt()));
  }
}
