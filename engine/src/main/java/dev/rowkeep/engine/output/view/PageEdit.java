package dev.rowkeep.engine.output.view;

import org.jspecify.annotations.Nullable;

/**
 * How to publish; null keeps what is there.
 *
 * @param slug what follows /p/ in the address
 * @param unguessable whether random letters are added to the slug
 * @param live how often a visit may refresh the table, such as 5m, or "off"
 * @param draft whether the view only keeps these settings, and has no page for now
 */
public record PageEdit(
    String slug,
    @Nullable String title,
    @Nullable Boolean unguessable,
    @Nullable Boolean download,
    @Nullable String live,
    PageLook.Edit look,
    boolean draft) {

  public static PageEdit at(String slug) {
    return new PageEdit(slug, null, null, null, null, PageLook.Edit.NONE, false);
  }

  public PageEdit withTitle(@Nullable String title) {
    return new PageEdit(slug, title, unguessable, download, live, look, draft);
  }

  public PageEdit withUnguessable(@Nullable Boolean unguessable) {
    return new PageEdit(slug, title, unguessable, download, live, look, draft);
  }

  public PageEdit withDownload(@Nullable Boolean download) {
    return new PageEdit(slug, title, unguessable, download, live, look, draft);
  }

  public PageEdit withLive(@Nullable String live) {
    return new PageEdit(slug, title, unguessable, download, live, look, draft);
  }

  public PageEdit withLook(PageLook.Edit look) {
    return new PageEdit(slug, title, unguessable, download, live, look, draft);
  }

  public PageEdit withDraft(boolean draft) {
    return new PageEdit(slug, title, unguessable, download, live, look, draft);
  }
}
