package frond.controller.floodlight;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import net.floodlightcontroller.core.Main;
import net.floodlightcontroller.core.module.FloodlightModuleException;

/** Runs Floodlight until standard input ends, so that it never outlives the frond command. */
public final class Supervised {
  private Supervised() {}

  public static void main(String[] args) throws FloodlightModuleException {
    new Thread(Supervised::exitWithParent, "frond-parent").start();
    Main.main(args);
  }

  private static void exitWithParent() {
    try {
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }
}
