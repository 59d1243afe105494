package dev.precedent.testing;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/**
 * Headless Chromium, which can reach nothing but loopback. Things are found as a person finds them:
 * by their words.
 */
public final class Browser implements AutoCloseable {
  public final ChromeDriver driver;

  public Browser() {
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
    driver =
        new ChromeDriver(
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
    return (Long) run("return document.querySelectorAll(arguments[0]).length", selector);
  }

  /**
   * Presses Enter on the link, button or summary that has these words, as one without a mouse
   * would.
   */
  public Browser press(String words) {
    find(By.xpath(
            "//*[self::a or self::button or self::summary][normalize-space(text()[1])=\""
                + words
                + "\"]"))
        .sendKeys(Keys.ENTER);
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
    return Waiting.until(
            () -> {
              try {
                return Boolean.TRUE.equals(run("return document.readyState === 'complete'"))
                    ? driver.findElements(what).stream().filter(WebElement::isDisplayed).findFirst()
                    : Optional.<WebElement>empty();
              } catch (StaleElementReferenceException replaced) {
                return Optional.<WebElement>empty();
              }
            },
            Optional::isPresent)
        .orElseThrow();
  }
}
