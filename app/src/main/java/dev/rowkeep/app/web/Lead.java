package dev.rowkeep.app.web;

import dev.rowkeep.engine.query.Grid;
import gg.jte.Content;
import java.util.function.Function;

/** A feature's own column, in front of a grid's data. */
public record Lead(String heading, Function<Grid.Row, Content> cell) {}
