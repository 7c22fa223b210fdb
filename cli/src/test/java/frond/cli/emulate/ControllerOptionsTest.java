package frond.cli.emulate;

import static org.assertj.core.api.Assertions.assertThat;

import frond.cli.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class ControllerOptionsTest {
  @Test
  void optionsForAControllerNeedOne() {
    Run.frond("emulate", "ring:5", "--static-arp").isRefused("need --controller");
    Run.frond("emulate", "ring:5", "--controller-quiet", "2s").isRefused("need --controller");
  }

  @Test
  void anAbsentControllerIsOneError() throws IOException {
    try (Socket deaf = new Socket()) {
      deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String address = "127.0.0.1:" + deaf.getLocalPort();

      Run.frond("emulate", "ring:5", "--controller", address, "--controller-timeout", "300ms")
          .isRefused("the controller at " + address, "cannot be reached");
    }
  }

  @Test
  void aControllerGivesTheUsualResult() throws IOException {
    try (RunningController controller = new RunningController("")) {
      assertThat(controller.emulate("line:3 --packets 500").exits(0).out())
          .contains(
              "The controller gave 3 switches", "500 delivered", "Every packet was delivered.");
    }
  }
}
