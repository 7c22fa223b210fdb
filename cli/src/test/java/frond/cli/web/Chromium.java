package frond.cli.web;

/** The shared Chromium. */
final class Chromium implements AutoCloseable {

  Tab open(String url) {
    return WebBrowser.CHROMIUM.open(url);
  }

  @Override
  public void close() {}
}
