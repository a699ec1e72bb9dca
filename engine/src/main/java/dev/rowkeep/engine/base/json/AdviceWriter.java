package dev.rowkeep.engine.base.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.rowkeep.spi.Problem;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.Subject;
import dev.rowkeep.spi.Warning;
import java.io.IOException;
import java.util.List;

/** Writes a problem or a warning, with its next step as the {@link Json.Advice} in use has it. */
final class AdviceWriter extends JsonSerializer<Object> {
  @Override
  public void serialize(Object value, JsonGenerator out, SerializerProvider provider)
      throws IOException {
    out.writeStartObject();
    if (value instanceof Problem problem) {
      provider.defaultSerializeField("code", problem.code(), out);
      out.writeStringField("message", problem.message());
      writeNextStep("fix", problem.fix(), problem.remedies(), problem.subject(), out, provider);
    } else if (value instanceof Warning warning) {
      out.writeStringField("code", warning.code());
      writeNextStep(
          "message", warning.message(), warning.remedies(), warning.subject(), out, provider);
    }
    out.writeEndObject();
  }

  private static void writeNextStep(
      String field,
      String prose,
      List<Remedy> remedies,
      Subject subject,
      JsonGenerator out,
      SerializerProvider provider)
      throws IOException {
    out.writeStringField(
        field,
        provider.getAttribute(Json.Advice.class) instanceof Json.Advice advice
            ? advice.follow(prose, remedies, subject)
            : prose);
    provider.defaultSerializeField("remedies", remedies, out);
    provider.defaultSerializeField("subject", subject, out);
  }
}
