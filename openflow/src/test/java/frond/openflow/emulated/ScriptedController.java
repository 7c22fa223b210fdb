package frond.openflow.emulated;

import frond.openflow.testing.OpenFlow;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.projectfloodlight.openflow.protocol.OFFeaturesReply;
import org.projectfloodlight.openflow.protocol.OFMessage;

/** A controller on a free loopback port, which runs a script for each switch. */
final class ScriptedController implements AutoCloseable {
  interface Script {
    void run(Peer peer) throws IOException;
  }

  record Peer(Socket socket) {
    void send(byte[] bytes) throws IOException {
      socket.getOutputStream().write(bytes);
    }

    void send(OFMessage message) throws IOException {
      send(ByteBufUtil.getBytes(OpenFlow.encode(message)));
    }

    /** Returns the datapath id. */
    long greet() throws IOException {
      send(OpenFlow.OF.buildHello().build());
      send(OpenFlow.OF.featuresRequest());
      return next(OFFeaturesReply.class).getDatapathId().getLong();
    }

    /** Skips messages of other types. */
    <M> M next(Class<M> type) throws IOException {
      DataInputStream in = new DataInputStream(socket.getInputStream());
      while (true) {
        int start = in.readInt();
        byte[] bytes = ByteBuffer.allocate(start & 0xffff).putInt(start).array();
        in.readFully(bytes, 4, bytes.length - 4);
        OFMessage message = OpenFlow.decode(Unpooled.wrappedBuffer(bytes));
        if (type.isInstance(message)) {
          return type.cast(message);
        }
      }
    }

    void stayUntilTheEnd() throws IOException {
      socket.getInputStream().transferTo(OutputStream.nullOutputStream());
    }
  }

  private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();

  ScriptedController(Script script) throws IOException {
    start(() -> accept(script));
  }

  private interface Job {
    void run() throws IOException;
  }

  /** A closed socket is how every job ends, so nobody asks for its outcome. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void start(Job job) {
    threads.submit(
        () -> {
          job.run();
          return null;
        });
  }

  private void accept(Script script) throws IOException {
    while (true) {
      Socket socket = server.accept();
      socket.setTcpNoDelay(true);
      start(
          () -> {
            try (socket) {
              script.run(new Peer(socket));
            }
          });
    }
  }

  InetSocketAddress address() {
    return (InetSocketAddress) server.getLocalSocketAddress();
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}
