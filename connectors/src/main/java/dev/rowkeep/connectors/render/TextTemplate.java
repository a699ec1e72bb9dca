package dev.rowkeep.connectors.render;

import com.github.jknack.handlebars.Context;
import com.github.jknack.handlebars.EscapingStrategy;
import com.github.jknack.handlebars.Handlebars;
import com.github.jknack.handlebars.HandlebarsError;
import com.github.jknack.handlebars.HandlebarsException;
import com.github.jknack.handlebars.Helper;
import com.github.jknack.handlebars.TagType;
import com.github.jknack.handlebars.Template;
import com.github.jknack.handlebars.context.MapValueResolver;
import com.github.jknack.handlebars.helper.ConditionalHelpers;
import com.github.jknack.handlebars.helper.DefaultHelperRegistry;
import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.render.Job;
import dev.rowkeep.spi.render.Maker;
import dev.rowkeep.spi.render.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A Handlebars template that sees one row's values and nothing else. Anyone who may edit writes
 * these, so there is no reflection, no file access, and nothing that repeats.
 */
final class TextTemplate implements Maker {
  private static final int LONGEST = 1 << 20;
  private static final Set<String> HELPERS = Set.of("if", "unless", "eq", "neq");
  private static final Pattern PARTIAL = Pattern.compile("(?<!\\\\)\\{\\{~?\\s*#?\\s*[>*=]");
  private static final Pattern PATH = Pattern.compile("this|@.*|.*[./].*");
  private static final String SYNTAX =
      "Write {{name}}, {{[Unit price]}} for a name with spaces or dots, and {{#if name}}…{{/if}}.";

  private final Template template;
  private final FileType type;

  TextTemplate(String text, FileType type) {
    this.type = type;
    if (text.length() > LONGEST) {
      throw refused("The template is over 1 MB.", "Link to pictures and styles instead.");
    }
    if (PARTIAL.matcher(text).find()) {
      throw refused("The template uses a partial or changes its delimiters.", SYNTAX);
    }
    EscapingStrategy escaping = type::escape;
    Handlebars handlebars = new Handlebars().with(new FewHelpers()).with(escaping);
    handlebars.registerHelper("eq", ConditionalHelpers.eq);
    handlebars.registerHelper("neq", ConditionalHelpers.neq);
    try {
      template = handlebars.prettyPrint(true).compileInline(text.replaceFirst("^\uFEFF", ""));
    } catch (HandlebarsException e) {
      throw refused(explain(e), SYNTAX);
    } catch (StackOverflowError e) {
      throw refused("The template's blocks are nested too deeply.", SYNTAX);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<String> variables() {
    for (String block : template.collect(TagType.SECTION)) {
      if (!HELPERS.contains(block)) {
        throw refused("{{#%s}} is not a block that templates can use.".formatted(block), SYNTAX);
      }
    }
    Set<String> names =
        new LinkedHashSet<>(template.collect(TagType.VAR, TagType.AMP_VAR, TagType.TRIPLE_VAR));
    names.addAll(template.collectReferenceParameters());
    names.removeAll(HELPERS);
    return names.stream().map(TextTemplate::variable).distinct().toList();
  }

  @Override
  public Output make(Job job) {
    Context values = Context.newBuilder(job.values()).resolver(MapValueResolver.INSTANCE).build();
    try {
      return Output.text(type.extension(), template.apply(values));
    } catch (HandlebarsException e) {
      throw new RowkeepException(ErrorCode.RENDER_FAILED, explain(e), SYNTAX);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Output preview(Job job) {
    return make(job);
  }

  private static String variable(String written) {
    if (written.matches("\\[[^]]*]")) {
      return written.substring(1, written.length() - 1);
    }
    if (PATH.matcher(written).matches()) {
      throw refused("{{%s}} is a path, and a row has only named cells.".formatted(written), SYNTAX);
    }
    return written;
  }

  private static String explain(HandlebarsException e) {
    HandlebarsError error = e.getError();
    return error == null
        ? "The template cannot be read."
        : "The template cannot be read at line %d: %s.".formatted(error.line, error.reason);
  }

  private static RowkeepException refused(String message, String fix) {
    return new RowkeepException(ErrorCode.INVALID_ARGUMENT, message, fix);
  }

  private static final class FewHelpers extends DefaultHelperRegistry {

    @Override
    public <C> @Nullable Helper<C> helper(String name) {
      return HELPERS.contains(name) ? super.helper(name) : null;
    }
  }
}
