/**
 * What owners do: {@code connect} sources, {@code edit} tables, see their {@code status}, make a
 * {@code backup}, apply a {@code configfile}, let each {@code user} in, and ask for {@code advice}.
 */
package dev.rowkeep.engine.manage;
