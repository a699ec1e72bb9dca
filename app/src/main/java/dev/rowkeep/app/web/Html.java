package dev.rowkeep.app.web;

import dev.rowkeep.app.server.FailureReplies;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Answers a browser, with the templates in src/main/jte. */
public final class Html {
  private static final TemplateEngine TEMPLATES =
      TemplateEngine.createPrecompiled(ContentType.Html);

  private Html() {}

  /** Renders a whole page or a part of one. The template also gets {@code page}. */
  public static void show(Context context, String template, Map<String, ?> parameters) {
    Map<String, Object> all = new HashMap<>(parameters);
    all.put("page", Page.of(context, isPart(context) ? null : Flash.take(context)));
    context.contentType("text/html; charset=utf-8").result(render(template, all));
  }

  /** For a template that needs no visitor. */
  public static byte[] render(String template, Map<String, Object> parameters) {
    StringOutput output = new StringOutput();
    TEMPLATES.render(template, parameters, output);
    return output.toString().getBytes(StandardCharsets.UTF_8);
  }

  /** Ends a form's post by opening a page. */
  public static void redirect(Context context, String url) {
    if (isPart(context)) {
      context.header("HX-Redirect", url);
    } else {
      context.redirect(url, HttpStatus.SEE_OTHER);
    }
  }

  public static void redirect(Context context, String url, Flash message) {
    message.send(context);
    redirect(context, url);
  }

  /** Ends a post by opening a dialog over the page. */
  public static void dialog(Context context, String template, Map<String, ?> parameters) {
    context.header("HX-Retarget", "#dialog").header("HX-Reswap", "innerHTML");
    show(context, template, parameters);
  }

  /** Turns a post down with a question, which appears where its form shows problems. */
  public static void ask(Context context, String template, Map<String, ?> parameters) {
    show(context.status(HttpStatus.CONFLICT), template, parameters);
  }

  /** Has the open page fetch its parts/live.jte again. */
  public static void markStale(Context context) {
    context.header("HX-Trigger", "stale");
  }

  /**
   * Ends a post on the page that is open: closes its dialog, refreshes it and says what was done.
   */
  public static void saved(Context context, Flash message) {
    context.header("HX-Trigger", "saved, stale");
    context.header("HX-Retarget", "#toast").header("HX-Reswap", "innerHTML");
    show(context, "parts/message.jte", Map.of("message", message));
  }

  /** A banner for the form that met the problem, or else a page. */
  public static void showProblem(Context context, Problem problem) {
    if (problem.code() == ErrorCode.NOT_SIGNED_IN
        && !context.path().equals(FailureReplies.SIGN_IN_PAGE)) {
      show(context, "account/again.jte", Map.of());
      return;
    }
    show(context, isPart(context) ? "parts/problem.jte" : "error.jte", Map.of("problem", problem));
  }

  /** Whether htmx asks, for a page that is already open. */
  public static boolean isPart(Context context) {
    return context.header("HX-Request") != null;
  }
}
