package dev.rowkeep.connectors.render;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.rowkeep.connectors.web.Replies;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Http;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.Waits;
import dev.rowkeep.spi.render.Job;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Optional;

/**
 * Submits, polls and downloads one video. A job's note is "sent TIME" from just before a submission
 * until its project is known, and then "project ID", so no attempt pays a second time.
 */
record Json2VideoMaker(Json2VideoApi api, String template, Duration firstWait, Duration limit)
    implements Maker {
  private static final String SENT = "sent ";
  private static final String PROJECT = "project ";
  private static final JsonMapper EXACT =
      JsonMapper.builder()
          .enable(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();
  private static final int SUBMISSIONS = 3;
  private static final int LOOK_UPS = 3;
  private static final int FAULTS_IN_A_ROW = 3;
  private static final int SLOWEST = 6;

  @Override
  public Output make(Job job) {
    JsonNode movie = awaitEnd(job, project(job));
    if (!movie.path("url").isTextual()) {
      job.remember("");
      throw failed("JSON2Video has deleted the video, as it does after a week.");
    }
    Path file = job.folder().resolve("video");
    Http.Reply reply = api.download(movie.path("url").asText(), file, job.progress());
    if (!reply.isSuccess()) {
      throw unfinished("The video's address answered HTTP %d.".formatted(reply.status()));
    }
    return Output.file("mp4", file);
  }

  @Override
  public Output preview(Job job) {
    return Output.text("json", request(job).toPrettyString());
  }

  private ObjectNode request(Job job) {
    ObjectNode request = JsonNodeFactory.instance.objectNode().put("template", template);
    ObjectNode variables = request.putObject("variables");
    job.values()
        .forEach(
            (name, text) ->
                variables.set(name, job.isTyped(name) ? parsed(text) : new TextNode(text)));
    return request;
  }

  /** A render that was queued before its variable had a type holds plain text. */
  private static JsonNode parsed(String text) {
    try {
      return text.isBlank() ? new TextNode(text) : EXACT.readTree(text);
    } catch (JsonProcessingException notJson) {
      return new TextNode(text);
    }
  }

  private String project(Job job) {
    RowkeepException trouble = null;
    for (int submissions = 0; ; submissions++) {
      if (job.remembered().startsWith(SENT)) {
        job.remember(lookUp(job).map(found -> PROJECT + found).orElse(""));
      }
      if (job.remembered().startsWith(PROJECT)) {
        return job.remembered().substring(PROJECT.length());
      }
      if (trouble != null && submissions == SUBMISSIONS) {
        throw unavailable(trouble);
      }
      Waits.pause(firstWait.multipliedBy(submissions), job.progress());
      trouble = submit(job).orElse(null);
    }
  }

  /** Gives the trouble that another submission may get past, if there was any. */
  private Optional<RowkeepException> submit(Job job) {
    job.remember(SENT + Instant.now());
    ObjectNode request = request(job);
    request.putObject("client-data").put("rowkeep", mark(job));
    Http.Reply reply;
    try {
      reply = api.submit(request, job.progress());
    } catch (RowkeepException lost) {
      job.progress().checkCancelled();
      return Optional.of(lost);
    }
    JsonNode project = Replies.json(reply).path("project");
    if (reply.isSuccess() && project.isTextual()) {
      job.remember(PROJECT + project.asText());
      return Optional.empty();
    }
    if (reply.status() / 100 == 4 && reply.status() != 408) {
      job.remember("");
      if (reply.status() != 429) {
        throw api.failure(reply);
      }
    }
    return Optional.of(api.failure(reply));
  }

  /** Tells this submission from an earlier one of the same render, which may have failed. */
  private static String mark(Job job) {
    return job.id() + " " + job.remembered();
  }

  /** The list may lag behind a submission, so it is read more than once. */
  private Optional<String> lookUp(Job job) {
    Optional<String> project = Optional.empty();
    for (int looks = 0; looks < LOOK_UPS && project.isEmpty(); looks++) {
      Waits.pause(firstWait, job.progress());
      try {
        project = search(job);
      } catch (RowkeepException e) {
        throw unavailable(e);
      }
    }
    return project;
  }

  private Optional<String> search(Job job) {
    Instant sent = Instant.parse(job.remembered().substring(SENT.length()));
    LocalDate day = LocalDate.ofInstant(sent, ZoneOffset.UTC);
    String list =
        "movies?limit=100&date_start=" + day.minusDays(1) + "&date_end=" + day.plusDays(2);
    String next = "";
    while (true) {
      JsonNode page = api.get(list + next, job.progress());
      if (!page.path("movies").isArray()) {
        throw unfinished("JSON2Video's list of videos could not be read.");
      }
      for (JsonNode movie : page.path("movies")) {
        // Whether it comes back as an object or as text.
        if (movie.path("client-data").toString().contains(mark(job))) {
          return Optional.of(movie.path("project").asText());
        }
      }
      if (!page.path("next_token").isTextual()) {
        return Optional.empty();
      }
      next = "&next_token=" + Json2VideoApi.encode(page.path("next_token").asText());
    }
  }

  private JsonNode awaitEnd(Job job, String project) {
    long start = System.nanoTime();
    int faults = 0;
    for (int polls = 0; System.nanoTime() - start < limit.toNanos(); polls++) {
      Waits.pause(firstWait.multipliedBy(Math.min(SLOWEST, 1 + polls / SLOWEST)), job.progress());
      Optional<JsonNode> found = poll(job, project, faults == FAULTS_IN_A_ROW);
      faults = found.isPresent() ? 0 : faults + 1;
      String status = found.map(movie -> movie.path("status").asText()).orElse("");
      if (status.equals("done")) {
        return found.orElseThrow();
      }
      if (status.equals("error")) {
        // Failed renders are free, so a retry may submit again.
        job.remember("");
        throw failed(
            "JSON2Video could not render it: " + found.orElseThrow().path("message").asText());
      }
      if (status.equals("timeout")) {
        break;
      }
    }
    throw unfinished("JSON2Video has not finished the video in time.");
  }

  /** Empty after a fault that may pass. */
  private Optional<JsonNode> poll(Job job, String project, boolean isLastChance) {
    Http.Reply reply;
    try {
      reply =
          api.ask("movies?format=simple&project=" + Json2VideoApi.encode(project), job.progress());
    } catch (RowkeepException e) {
      if (isLastChance) {
        throw unavailable(e);
      }
      return Optional.empty();
    }
    if (reply.isSuccess()) {
      return Optional.of(Replies.json(reply).path("movie"));
    }
    if (reply.status() >= 500 && !isLastChance) {
      return Optional.empty();
    }
    if (reply.status() == 400 && reply.body().text().contains("TypeError")) {
      job.remember("");
      throw failed("JSON2Video does not know the project %s.".formatted(project));
    }
    throw unavailable(api.failure(reply));
  }

  private static RowkeepException failed(String message) {
    return new RowkeepException(
        ErrorCode.RENDER_FAILED, message, "Retrying the row submits it again.");
  }

  private static RowkeepException unfinished(String message) {
    return new RowkeepException(
        ErrorCode.RENDER_FAILED, message, "Retry the row: the same video is fetched, at no cost.");
  }

  private static RowkeepException unavailable(RowkeepException cause) {
    return cause.problem().code() == ErrorCode.RENDERER_UNAVAILABLE
        ? cause
        : new RowkeepException(
            ErrorCode.RENDERER_UNAVAILABLE,
            cause.problem().message(),
            "Render again when JSON2Video answers. Nothing is submitted twice.");
  }
}
