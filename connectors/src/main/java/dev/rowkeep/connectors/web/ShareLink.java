package dev.rowkeep.connectors.web;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A link to the page that shows a shared file, and the address that downloads the file itself. */
public record ShareLink(Service service, String download) {
  private static final Pattern DRIVE_FILE =
      Pattern.compile("(?:/a/[^/]+)?(?:/u/\\d+)?/(?:file(?:/u/\\d+)?/d/([\\w-]+).*|open|uc)");
  private static final Pattern SHAREPOINT_TOKEN =
      Pattern.compile("/:[a-z]:/(?:g(/personal/[^/]+)?|([st])/([^/]+))/([\\w-]+)/?");
  private static final String LFS_POINTER = "version https://git-lfs.github.com/spec/";
  private static final Set<Integer> WITHHELD = Set.of(401, 403, 404, 410);

  /** Where the file is kept. */
  public enum Service {
    DROPBOX(
        "Dropbox",
        "In Dropbox, choose Share, let anyone with the link view it, with downloads on and no password, and copy the link again."),
    DRIVE(
        "Google Drive",
        "In Drive, choose Share, set General access to 'Anyone with the link', let viewers download, and copy the link again. A file that many have downloaded may be blocked for a day."),
    ONEDRIVE(
        "OneDrive",
        "In OneDrive, choose Share, set the link to 'Anyone', with no password, and copy it again."),
    SHAREPOINT(
        "SharePoint",
        "Choose Share, set the link to 'Anyone', with downloads allowed, and copy it again. If that choice is grey, your administrator has turned it off."),
    GITHUB(
        "GitHub",
        "Check the branch and the path. For a private repository, give a token that may read its contents as the bearer token.");

    private final String label;
    private final String howToShare;

    Service(String label, String howToShare) {
      this.label = label;
      this.howToShare = howToShare;
    }
  }

  /** Empty for any other address. A link to a folder that cannot be downloaded is refused. */
  public static Optional<ShareLink> parse(String pasted) {
    String link = pasted.strip().replace("&amp;", "&");
    String host = Urls.host(link).replaceFirst("^www\\.", "");
    String path = Urls.path(link);
    if (host.equals("dropbox.com")) {
      return of(Service.DROPBOX, Urls.withParameters(link, Map.of("dl", "1")));
    }
    if (host.equals("drive.google.com") || host.equals("docs.google.com")) {
      return drive(link, path);
    }
    if (host.equals("1drv.ms") || host.equals("onedrive.live.com")) {
      refuseFolder(path.startsWith("/f/") || path.startsWith("/:f:/"), Service.ONEDRIVE);
      return of(Service.ONEDRIVE, path.equals("/download") ? link : asDownload(link));
    }
    if (host.endsWith(".sharepoint.com") && path.matches("/:[a-z]:/.*")) {
      refuseFolder(path.startsWith("/:f:/"), Service.SHAREPOINT);
      return of(Service.SHAREPOINT, sharePoint(link, path));
    }
    if (host.equals("github.com") && path.matches("/[^/]+/[^/]+/(blob|tree)/.+")) {
      refuseFolder(path.matches("/[^/]+/[^/]+/tree/.+"), Service.GITHUB);
      return of(
          Service.GITHUB,
          "https://raw.githubusercontent.com" + path.replaceFirst("^(/[^/]+/[^/]+)/blob", "$1"));
    }
    return host.equals("raw.githubusercontent.com") ? of(Service.GITHUB, link) : Optional.empty();
  }

  private static Optional<ShareLink> of(Service service, String download) {
    return Optional.of(new ShareLink(service, download));
  }

  private static Optional<ShareLink> drive(String link, String path) {
    refuseFolder(path.matches("/drive/(.*/)?folders/.*"), Service.DRIVE);
    Matcher file = DRIVE_FILE.matcher(path);
    if (!file.matches()) {
      return Optional.empty();
    }
    return Optional.ofNullable(file.group(1))
        .or(() -> Urls.parameter(link, "id"))
        .flatMap(
            id -> {
              Map<String, String> query = new LinkedHashMap<>(Map.of("id", id));
              query.put("export", "download");
              // Without it, a large file gives a page that warns of viruses.
              query.put("confirm", "t");
              Urls.parameter(link, "resourcekey").ifPresent(key -> query.put("resourcekey", key));
              return of(
                  Service.DRIVE,
                  "https://drive.usercontent.google.com/download?" + Urls.form(query));
            });
  }

  private static String sharePoint(String link, String path) {
    Matcher parts = SHAREPOINT_TOKEN.matcher(path);
    if (!parts.matches()) {
      return asDownload(link);
    }
    String site =
        parts.group(2) == null
            ? Optional.ofNullable(parts.group(1)).orElse("")
            : (parts.group(2).equals("s") ? "/sites/" : "/teams/") + parts.group(3);
    return Urls.origin(link) + site + "/_layouts/15/download.aspx?share=" + parts.group(4);
  }

  private static String asDownload(String link) {
    return Urls.withParameters(link, Map.of("download", "1"));
  }

  private static void refuseFolder(boolean isFolder, Service service) {
    if (isFolder) {
      throw new RowkeepException(
          ErrorCode.INVALID_ARGUMENT,
          "That is a link to a folder in %s, which Rowkeep cannot list.".formatted(service.label),
          "Open the folder, and give the link to one file in it.");
    }
  }

  /** Throws if the service has withheld the file, or sent something else in its place. */
  public void check(Reply reply, Path body) {
    if (WITHHELD.contains(reply.status()) || (reply.isSuccess() && Replies.isWebPage(reply))) {
      throw new RowkeepException(
          ErrorCode.NOT_SHARED,
          "%s sent %s in place of the file, so it is not shared by this link, or is gone."
              .formatted(service.label, reply.isSuccess() ? "a page" : "HTTP " + reply.status()),
          service.howToShare);
    }
    if (service == Service.GITHUB && reply.isSuccess() && isPointer(body)) {
      throw new RowkeepException(
          ErrorCode.BAD_FORMAT,
          "GitHub sent a pointer in place of the file, which is kept in Git LFS.",
          "Give its address as https://github.com/OWNER/REPOSITORY/raw/BRANCH/PATH.");
    }
  }

  private static boolean isPointer(Path body) {
    try (InputStream in = Files.newInputStream(body)) {
      return new String(in.readNBytes(LFS_POINTER.length()), StandardCharsets.ISO_8859_1)
          .equals(LFS_POINTER);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Leaves out the address, which lets anyone in. */
  @Override
  public String toString() {
    return "ShareLink[" + service + "]";
  }
}
