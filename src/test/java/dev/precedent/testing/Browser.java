package dev.precedent.testing;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * Headless Chromium or Firefox, which can reach nothing but loopback. Things are found as a person
 * finds them: by their words.
 */
public final class Browser implements AutoCloseable {
  public final RemoteWebDriver driver;

  /** Chromium. */
  public Browser() {
    this(chromium());
  }

  private Browser(RemoteWebDriver driver) {
    this.driver = driver;
  }

  public static Browser firefox() {
    FirefoxOptions options =
        new FirefoxOptions()
            .setBinary(Needs.program("firefox-esr").toPath())
            .addArguments("--headless", "--width=1280", "--height=1000")
            .addPreference("network.dns.disabled", true)
            .addPreference("devtools.jsonview.enabled", false)
            .addPreference("network.proxy.type", 0);
    return new Browser(
        new FirefoxDriver(
            new GeckoDriverService.Builder()
                .usingDriverExecutable(Needs.program("geckodriver"))
                .build(),
            options));
  }

  private static ChromeDriver chromium() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Needs.program("chromium"))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--no-proxy-server",
                "--window-size=1280,1000",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // it does not start as root without
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "SEVERE"));
    return new ChromeDriver(
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Needs.program("chromedriver"))
            .build(),
        options);
  }

  public Browser open(Object address) {
    driver.get(address.toString());
    return this;
  }

  /** Waits until the page shows a text. */
  public Browser sees(String words) {
    Waiting.until(() -> text("body"), shown -> shown.contains(words));
    return this;
  }

  /** What the first element of a selector shows; empty if there is none. */
  public String text(String selector) {
    return String.valueOf(
        run("return document.querySelector(arguments[0])?.innerText ?? ''", selector));
  }

  public long count(String selector) {
    // Firefox gives nothing from a page that is being left.
    return (Long)
        requireNonNullElse(
            run("return document.querySelectorAll(arguments[0]).length", selector), -1L);
  }

  /**
   * Presses Enter on the link, button or summary that has these words, as one without a mouse
   * would.
   */
  public Browser press(String words) {
    find(control(words)).sendKeys(Keys.ENTER);
    return this;
  }

  /** Replaces what the control under a label holds; in a list, typing chooses. */
  public Browser enter(String label, Object value) {
    WebElement control =
        find(
            By.xpath(
                "//label[span=\""
                    + label
                    + "\"]/*[2] | //*[@aria-label=\""
                    + label
                    + "\"][self::select or self::input]"));
    List<WebElement> options =
        control.findElements(By.tagName("option")).stream()
            .filter(option -> option.getText().equals(value))
            .toList();
    if (!options.isEmpty()) {
      options.get(0).click();
      return this;
    } else if (!control.getTagName().equals("select")
        && !"file".equals(control.getDomAttribute("type"))) {
      control.clear();
    }
    control.sendKeys(value.toString());
    return this;
  }

  /** The same for one that asks whether it is meant. */
  public Browser confirm(String words) {
    press(words).driver.switchTo().alert().accept();
    return this;
  }

  public Browser doubleClick(String words) {
    WebElement control = find(control(words));
    run("arguments[0].scrollIntoView({block: 'center'})", control);
    new Actions(driver).doubleClick(control).perform();
    return this;
  }

  /** Types wherever the focus is, once the page has loaded. */
  public Browser type(CharSequence... keys) {
    find(By.tagName("body"));
    new Actions(driver).sendKeys(keys).perform();
    return this;
  }

  /** What the control under a label holds. */
  public String value(String label) {
    return find(By.xpath("//label[span=\"" + label + "\"]/*[2]")).getDomProperty("value");
  }

  public Browser back() {
    driver.navigate().back();
    return this;
  }

  public Browser reload() {
    driver.navigate().refresh();
    return this;
  }

  /** What axe-core finds serious or critical on the page as it stands. */
  public List<?> violations() {
    try {
      if (!Boolean.TRUE.equals(run("return 'axe' in window"))) {
        run(Files.readString(Needs.npm("axe-core/axe.min.js")));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return (List<?>)
        driver.executeAsyncScript(
            """
            axe.run({resultTypes: ['violations']}).then(found => arguments[0](found.violations
              .filter(each => ['serious', 'critical'].includes(each.impact)).map(each => each.id + ' at ' + each.nodes[0].target)))
            """);
  }

  /** Waits until no request is under way. */
  public Browser settled() {
    Waiting.until(() -> count(".htmx-request"), open -> open == 0);
    return this;
  }

  /**
   * Gives Chromium's pages a width, a medium and a scheme of colours. Firefox takes only the width,
   * and no less than a window's.
   */
  public Browser showing(int width, String medium, String scheme) {
    if (driver instanceof ChromeDriver chromium) {
      chromium.executeCdpCommand(
          "Emulation.setDeviceMetricsOverride",
          Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
      chromium.executeCdpCommand(
          "Emulation.setEmulatedMedia",
          Map.of(
              "media",
              medium,
              "features",
              List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    } else {
      driver.manage().window().setSize(new Dimension(width, 1000));
    }
    return this;
  }

  private static By control(String words) {
    return By.xpath(
        "//*[self::a or self::button or self::summary][normalize-space(text()[1])=\"%1$s\" or @aria-label=\"%1$s\"]"
            .formatted(words));
  }

  public Browser tick(String words) {
    find(By.xpath("//label[normalize-space()=\"" + words + "\"]")).click();
    return this;
  }

  /** Chooses among the buttons under a legend. */
  public Browser choose(String legend, String words) {
    find(By.xpath(
            "//fieldset[legend=\"" + legend + "\"]//label[normalize-space()=\"" + words + "\"]"))
        .click();
    return this;
  }

  public Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /**
   * Failures of scripts and breaches of the policy since the last call; not the server's refusals.
   */
  public List<String> errors() {
    if (!(driver instanceof ChromeDriver)) {
      return List.of(); // Firefox keeps no such log
    }
    return driver.manage().logs().get("browser").getAll().stream()
        .map(LogEntry::getMessage)
        .filter(line -> !line.contains("the server responded with a status of 4"))
        // A preview that is overtaken by the next keystroke is given up.
        .filter(line -> !line.matches(".*htmx:(afterRequest|sendAbort),.*"))
        .toList();
  }

  @Override
  public void close() {
    driver.quit();
  }

  private WebElement find(By what) {
    return Waiting.until(() -> look(what), seen -> seen.element().isPresent())
        .element()
        .orElseThrow();
  }

  /** What one look has found; if nothing, it tells a failed test what the page held. */
  private record Look(By what, Optional<WebElement> element, String page) {}

  private Look look(By what) {
    try {
      Optional<WebElement> found =
          Boolean.TRUE.equals(run("return document.readyState === 'complete'"))
              ? driver.findElements(what).stream().filter(WebElement::isDisplayed).findFirst()
              : Optional.empty();
      return new Look(what, found, found.isPresent() ? "" : text("main"));
    } catch (StaleElementReferenceException replaced) {
      return new Look(what, Optional.empty(), "");
    }
  }
}
