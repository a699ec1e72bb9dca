package dev.rowkeep.app.server;

import dev.rowkeep.app.remedy.RemedyCommands;
import dev.rowkeep.engine.base.text.Problems;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Subject;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.util.List;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.http.HttpException;
import org.slf4j.LoggerFactory;

/** Turns a failure into a reply: problem details under /api, and the error page elsewhere. */
public final class FailureReplies {
  public static final String MEDIA_TYPE = "application/problem+json";
  public static final String SIGN_IN_PAGE = "/sign-in";

  private final Routes.ErrorPage page;

  /** An error as RFC 9457 gives it, with Rowkeep's code and the next step. */
  public record ProblemDetails(
      String title,
      int status,
      String detail,
      ErrorCode code,
      String fix,
      List<Remedy> remedies,
      Subject subject) {}

  FailureReplies(Routes.ErrorPage page) {
    this.page = page;
  }

  public static int status(ErrorCode code) {
    return switch (code) {
      case INVALID_QUERY -> 400;
      case NOT_SIGNED_IN -> 401;
      case FORBIDDEN -> 403;
      case NOT_FOUND -> 404;
      case ALREADY_EXISTS, DEPENDENT_VIEW, TABLE_CONNECTED, NOT_HELD -> 409;
      case NOT_KEPT -> 410;
      case TOO_LARGE -> 413;
      case TOO_MANY_REQUESTS -> 429;
      case STORE, INTERNAL -> 500;
      default -> code.category() == ErrorCode.Category.USAGE ? 400 : 422;
    };
  }

  void answer(Throwable failure, Context context) {
    try {
      reply(failure, context);
    } catch (RuntimeException alsoFailed) {
      // The error page reads the store too.
      log(alsoFailed, context);
      Problem problem = Problems.of(alsoFailed);
      context.status(500).contentType("text/plain; charset=utf-8").result(problem.fix());
    }
  }

  private static void log(Throwable failure, Context context) {
    LoggerFactory.getLogger(FailureReplies.class)
        .error("{} {} failed", context.method(), context.endpoint().path, failure);
  }

  private void reply(Throwable failure, Context context) {
    if (context.res().isCommitted()) {
      // Ending the reply in the usual way would make a part look like the whole.
      ServletContextRequest.getServletContextRequest(context.req())
          .getServletChannel()
          .abort(failure);
      return;
    }
    context.res().resetBuffer();
    context.removeHeader("Content-Disposition");
    int refusal = refusal(failure);
    if (refusal > 0 && refusal != 500) {
      send(context, refusal, describe(refusal));
      return;
    }
    Problem problem = Problems.of(failure);
    if (status(problem.code()) == 500 || failure instanceof Error) {
      log(failure, context);
    }
    send(context, status(problem.code()), problem);
  }

  /** The status with which Javalin or Jetty turned the request down, or 0. */
  private static int refusal(Throwable failure) {
    int status = failure instanceof HttpResponseException own ? own.getStatus() : 0;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof HttpException malformed) {
        status = malformed.getCode();
      } else if (status == 400 && String.valueOf(cause.getMessage()).contains("exceeded")) {
        // Jetty reports a multipart body that passes its limit as a malformed one.
        status = 413;
      }
    }
    return status;
  }

  private static Problem describe(int status) {
    return switch (status) {
      case 404 ->
          new Problem(
              ErrorCode.NOT_FOUND,
              "There is nothing at this address.",
              "Check it for a typing mistake.");
      case 413 ->
          new Problem(ErrorCode.TOO_LARGE, "The request is too large.", "Send less at a time.");
      default ->
          new Problem(
              ErrorCode.INVALID_ARGUMENT,
              "The request was refused: %s.".formatted(HttpStatus.forStatus(status).getMessage()),
              "Check its method, address and headers.");
    };
  }

  private void send(Context context, int status, Problem problem) {
    context.status(status);
    if (Route.isApi(context.path())) {
      if (status == 401) {
        context.header("WWW-Authenticate", "Bearer");
      }
      String title = HttpStatus.forStatus(status).getMessage();
      Responses.json(
          context,
          new ProblemDetails(
              title,
              status,
              problem.message(),
              problem.code(),
              RemedyCommands.OUTSIDE_A_COMMAND.follow(
                  problem.fix(), problem.remedies(), problem.subject()),
              problem.remedies(),
              problem.subject()));
      context.contentType(MEDIA_TYPE);
    } else if (status != 401
        || context.path().equals(SIGN_IN_PAGE)
        || context.header("HX-Request") != null) {
      page.show(context, problem);
    } else {
      String wanted =
          context.path() + (context.queryString() == null ? "" : "?" + context.queryString());
      boolean comeBack = Gate.onlyReads(context) && !wanted.equals("/");
      context.redirect(
          SIGN_IN_PAGE + (comeBack ? "?next=" + Responses.escape(wanted) : ""),
          HttpStatus.SEE_OTHER);
    }
  }
}
