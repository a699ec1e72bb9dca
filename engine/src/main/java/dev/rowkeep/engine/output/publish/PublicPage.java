package dev.rowkeep.engine.output.publish;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.rowkeep.engine.base.json.Json;
import dev.rowkeep.engine.output.view.Publication;
import dev.rowkeep.engine.output.view.ShownRow;
import dev.rowkeep.engine.query.Facets;
import dev.rowkeep.engine.query.Grid;
import dev.rowkeep.engine.query.export.JsonExport;
import dev.rowkeep.spi.ColumnType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that a visitor may learn from one page of a published view.
 *
 * @param age such as "5 minutes ago"
 * @param rowsAsOf set when the rows are chosen or ordered by a column that no longer arrives
 */
public record PublicPage(
    Publication publication,
    List<Heading> columns,
    List<ShownRow> rows,
    Map<String, List<Facets.Value>> facets,
    long total,
    VisitorQuery wanted,
    Instant updatedAt,
    String age,
    @Nullable Instant rowsAsOf) {

  /**
   * @param asOf the true date of its values, if the origin no longer sends the column
   * @param output whether it holds a template's outputs, which are not searched, sorted or filtered
   */
  public record Heading(
      String name,
      ColumnType type,
      String description,
      @Nullable Instant asOf,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean output) {}

  private record Count(String value, long count) {}

  /** At least 1. */
  public long pages() {
    int size = wanted.sizeOn(publication.look());
    return Math.max(1, (total + size - 1) / size);
  }

  /** Cells are as in 'rowkeep rows', and one that does not fit its type is text, as written. */
  byte[] toJson() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator json = new JsonFactory().createGenerator(out)) {
      json.writeStartObject();
      json.writeStringField("title", publication.title());
      json.writeStringField("updatedAt", updatedAt.toString());
      json.writeStringField("rowsAsOf", Objects.toString(rowsAsOf, null));
      json.writeNumberField("total", total);
      json.writeNumberField("page", wanted.page());
      json.writeNumberField("pages", pages());
      json.writeFieldName("columns");
      json.writeRawValue(Json.write(columns));
      json.writeObjectFieldStart("facets");
      for (Map.Entry<String, List<Facets.Value>> facet : facets.entrySet()) {
        json.writeFieldName(facet.getKey());
        json.writeRawValue(
            Json.write(
                facet.getValue().stream()
                    .map(each -> new Count(each.text(), each.count()))
                    .toList()));
      }
      json.writeEndObject();
      json.writeArrayFieldStart("rows");
      for (ShownRow row : rows) {
        json.writeStartObject();
        for (int i = 0; i < columns.size(); i++) {
          Grid.Cell cell = row.items().get(i).cell();
          json.writeFieldName(columns.get(i).name());
          if (cell.misfit()) {
            json.writeString(cell.text());
          } else {
            JsonExport.writeValue(json, columns.get(i).type(), cell.value());
          }
        }
        json.writeEndObject();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }
}
