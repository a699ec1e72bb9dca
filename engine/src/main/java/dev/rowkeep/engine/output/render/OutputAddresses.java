package dev.rowkeep.engine.output.render;

import dev.rowkeep.engine.base.secret.RandomSecrets;
import dev.rowkeep.engine.base.sql.Sql;
import dev.rowkeep.engine.store.TableRecords;
import dev.rowkeep.engine.store.WorkArea;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what a row's public address gives now. */
public final class OutputAddresses {
  private static final Set<RowState> WAITING =
      EnumSet.of(RowState.NOT_CHECKED, RowState.READY, RowState.QUEUED, RowState.RENDERING);

  private final RenderServices shop;

  /**
   * What is at an address.
   *
   * @param tag differs from render to render, and tells nothing of them
   * @param output null while the row waits for a render
   */
  public record Found(String template, String tag, Renders.@Nullable Stored output) {}

  /** {@code file} is null while the row waits for a render. */
  private record Located(Template template, @Nullable String file) {}

  OutputAddresses(RenderServices shop) {
    this.shop = shop;
  }

  /** {@code token} is the last part of the address. */
  public Optional<Found> find(String token) {
    for (Template template : shop.store().read(TemplateRecords::everPublic)) {
      OptionalLong row = AddressKey.row(template, token);
      if (row.isPresent()) {
        return shop.read((work, sql) -> locate(work, sql, template.id(), row.getAsLong()))
            .map(this::open);
      }
    }
    return Optional.empty();
  }

  private Optional<Located> locate(WorkArea work, Sql sql, long templateId, long id) {
    Template template =
        TemplateRecords.where(sql, "id = " + templateId).stream().findAny().orElse(null);
    if (template == null || !template.publicOutputs()) {
      return Optional.empty();
    }
    BoundTemplate bound =
        new BoundTemplate(work, template, TableRecords.find(sql, template.tableId()).orElseThrow());
    if (PublicTemplate.current(work, sql, bound, List.of(id)).length > 0) {
      String latest =
          "template_id = %1$d AND row_id = %2$d AND id IN (SELECT made_id FROM rowkeep.row_states WHERE template_id = %1$d AND row_id = %2$d)"
              .formatted(templateId, id);
      return Outputs.namesWhere(sql, latest).stream()
          .findAny()
          .map(file -> new Located(template, file.getValue()));
    }
    return sql.first(
            "SELECT 1 FROM %s stored %s WHERE stored._rk_id = %d AND %s"
                .formatted(bound.table().raw(), bound.join(), id, bound.chosenIn(WAITING)),
            row -> new Located(template, null))
        .filter(waiting -> bound.knowsItsRows());
  }

  private Found open(Located located) {
    Template template = located.template();
    String file = located.file();
    try {
      Renders.Stored output = file == null ? null : shop.outputs().open(file);
      // The size tells apart renders that share an id across a restored backup.
      String tag = template.addressKey() + file + (output == null ? 0 : output.size());
      return new Found(template.name(), RandomSecrets.digest(tag), output);
    } catch (IOException e) {
      throw new RowkeepException(
          ErrorCode.INTERNAL,
          "The output %s is missing or cannot be read.".formatted(file),
          "Restore it, or make it again.",
          e);
    }
  }
}
