package dev.rowkeep.engine.output.view;

import dev.rowkeep.engine.base.text.Words;
import dev.rowkeep.spi.Durations;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The public page of a view.
 *
 * @param stem the slug as the owner gave it, before any random letters
 * @param live the shortest time between refreshes by visits, as typed; null if visits cause none
 */
public record Publication(
    String slug,
    String stem,
    String title,
    boolean download,
    @Nullable String live,
    PageLook look) {
  private static final Pattern STEM = Pattern.compile("[a-z0-9][a-z0-9_-]{0,79}");
  private static final Pattern SLUG = Pattern.compile(STEM + "(?:-[0-9a-f]{32})?");
  private static final int LONGEST_TITLE = 200;
  private static final int RANDOM_BYTES = 16;
  private static final SecureRandom RANDOM = new SecureRandom();

  public Publication {
    // Records before store format 9 have none.
    look = Objects.requireNonNullElse(look, PageLook.USUAL);
  }

  /** {@code earlier} is the view's page so far, if it has one. */
  static Publication of(PageEdit edit, @Nullable Publication earlier) {
    String stem =
        earlier != null && edit.slug().equals(earlier.slug)
            ? earlier.stem
            : checkedStem(edit.slug());
    Publication base =
        earlier != null
            ? earlier
            : new Publication(stem, stem, titleOf(stem), true, null, PageLook.USUAL);
    String slug = stem;
    if (Objects.requireNonNullElse(edit.unguessable(), base.isUnguessable())) {
      slug = base.isUnguessable() && stem.equals(base.stem) ? base.slug : stem + "-" + randomPart();
    }
    String title = Objects.requireNonNullElse(edit.title(), base.title).strip();
    return new Publication(
        slug,
        stem,
        title.isEmpty() ? titleOf(stem) : Words.shorten(title, LONGEST_TITLE),
        Objects.requireNonNullElse(edit.download(), base.download),
        edit.live() == null ? base.live : checkedInterval(edit.live().strip()),
        base.look.edited(edit.look()));
  }

  /** Whether a page could have this slug. */
  public static boolean isSlug(String text) {
    return SLUG.matcher(text).matches();
  }

  public boolean isUnguessable() {
    return !slug.equals(stem);
  }

  public String path() {
    return "/p/" + slug;
  }

  public Optional<Duration> liveInterval() {
    return Optional.ofNullable(live).flatMap(Durations::parse);
  }

  private static String checkedStem(String slug) {
    if (!STEM.matcher(slug).matches()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s cannot be a page's address.".formatted(Words.quote(slug)),
          "Use up to 80 small letters, digits and hyphens, such as price-list.");
    }
    return slug;
  }

  private static @Nullable String checkedInterval(String text) {
    if (text.equals("off")) {
      return null;
    }
    if (Durations.parse(text).filter(interval -> interval.toSeconds() > 0).isEmpty()) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "%s is not an interval for live mode.".formatted(Words.quote(text)),
          "Give a time of a second or more, such as 5m, or off.");
    }
    return text;
  }

  private static String titleOf(String stem) {
    return Character.toUpperCase(stem.charAt(0)) + stem.substring(1).replaceAll("[-_]+", " ");
  }

  private static String randomPart() {
    byte[] bytes = new byte[RANDOM_BYTES];
    RANDOM.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
