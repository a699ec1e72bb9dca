package dev.rowkeep.app.publish;

import static java.util.Objects.requireNonNull;

import dev.rowkeep.app.web.Html;
import dev.rowkeep.engine.base.settings.Option;
import dev.rowkeep.engine.base.settings.Settings;
import dev.rowkeep.engine.output.view.Publication;
import dev.rowkeep.engine.output.view.ViewReport;
import dev.rowkeep.engine.output.view.Views;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * What is public, and where.
 *
 * @param embed HTML that shows the page inside another site
 */
public record PublishedPage(String slug, String url, String embed, long rows, ViewReport view) {
  public static PublishedPage of(Views.Published published, String base) {
    Publication page = requireNonNull(published.view().page());
    return new PublishedPage(
        page.slug(), base + page.path(), embedCode(page, base), published.rows(), published.view());
  }

  public static String embedCode(Publication page, String base) {
    byte[] html =
        Html.render(
            "published/embed.jte",
            Map.of("url", base + page.path(), "title", page.title(), "base", base));
    return new String(html, StandardCharsets.UTF_8).strip();
  }

  /** What a page's address starts with, for someone on the server's own machine. */
  public static String base(Settings settings) {
    return base(settings, "http://localhost:" + settings.text(Option.PORT));
  }

  /** What a page's address starts with, for someone who reaches the app at {@code appUrl}. */
  public static String base(Settings settings, String appUrl) {
    String publicUrl = settings.text(Option.PUBLIC_URL);
    if (!publicUrl.isEmpty()) {
      return publicUrl.replaceFirst("/$", "");
    }
    String port = settings.text(Option.PUBLIC_PORT);
    return port.isEmpty() ? appUrl : appUrl.replaceFirst(":\\d+$", "") + ":" + port;
  }
}
