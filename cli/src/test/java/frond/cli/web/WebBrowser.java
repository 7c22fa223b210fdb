package frond.cli.web;

/** Each starts once for all tests, and ends with the JVM, as Playwright's driver does. */
enum WebBrowser {
  CHROMIUM,
  /** The stock Firefox, over WebDriver BiDi. */
  FIREFOX;

  private static Browsers shared;

  Tab open(String url) {
    if (shared == null) {
      shared = new Browsers(Browsers.onPath("node"));
    }
    return shared.open(this, url);
  }
}
