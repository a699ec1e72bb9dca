package dev.rowkeep.connectors.web;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http.Reply;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** What an origin's reply means to the user. */
public final class Replies {
  private static final int LONGEST_EXPLANATION = 300;
  private static final List<String> EXPLANATIONS =
      List.of(
          "/error/message",
          "/error_description",
          "/message",
          "/errors/0/message",
          "/detail",
          "/error/type",
          "/error");

  private Replies() {}

  /** Whether the body is the whole answer: 202 promises it for later, and 206 is only a part. */
  public static boolean isComplete(Reply reply) {
    return reply.isSuccess() && reply.status() != 202 && reply.status() != 206;
  }

  public static boolean isWebPage(Reply reply) {
    return reply.header("content-type").orElse("").toLowerCase(Locale.ROOT).contains("html");
  }

  /** The body as a tree, for small replies; a missing node when it is not JSON. */
  public static JsonNode json(Reply reply) {
    try {
      return Trees.MAPPER.readTree(reply.body().bytes());
    } catch (IOException e) {
      return MissingNode.getInstance();
    }
  }

  /** Loaded on first use, which a plain download never makes. */
  private static final class Trees {
    static final ObjectMapper MAPPER = new ObjectMapper();
  }

  /** The origin's own words from a JSON error, without the secrets that it may echo. */
  public static String explanation(Reply reply, Collection<String> secrets) {
    JsonNode body = json(reply);
    String text =
        EXPLANATIONS.stream()
            .map(body::at)
            .filter(JsonNode::isTextual)
            .map(JsonNode::asText)
            .findFirst()
            .orElse("");
    // Before cutting it short, or half a secret could no longer be recognised.
    for (String secret : secrets) {
      text = secret.isBlank() ? text : text.replace(secret, "***");
    }
    text = text.replaceAll("[\\p{Cc}\\s]+", " ").strip();
    if (text.length() > LONGEST_EXPLANATION) {
      text = text.substring(0, text.lastIndexOf(' ', LONGEST_EXPLANATION) + 1) + "…";
    }
    return text.isEmpty() ? "" : " It said: " + text;
  }

  public static RowkeepException failure(Reply reply, Collection<String> secrets) {
    int status = reply.status();
    String meaning = "an unexpected reply";
    List<Remedy> remedies = List.of();
    String fix = "Check the address and its settings against the origin's documentation.";
    if (status == 401 || status == 403) {
      meaning = status == 401 ? "sign-in needed" : "access denied";
      fix =
          "Check that the link is still valid and shared, or give credentials: a bearer token, a user and password, or a header.";
      remedies = List.of(Remedy.set("bearer"), Remedy.set("basic"), Remedy.set("header"));
    } else if (status == 404 || status == 410) {
      meaning = "not found";
      fix = "Check the address: the data may have moved, or may need credentials.";
    } else if (status == 429) {
      meaning = "too many requests";
      fix = "Wait and sync again, or sync less often.";
    } else if (status >= 500) {
      meaning = "a fault on its side";
      fix = "Sync again later.";
    } else if (status == 202 || status == 206) {
      meaning = "the data is not complete yet";
      fix = "Sync again later.";
    }
    return new RowkeepException(
            ErrorCode.HTTP_STATUS,
            "%s answered HTTP %d (%s).%s"
                .formatted(
                    Urls.host(reply.address()), status, meaning, explanation(reply, secrets)),
            fix)
        .with(remedies.toArray(Remedy[]::new));
  }
}
