/* Turns what a designer types or pastes into Entish, and back. */
#pragma once

#include "compiler/edits/entish/statement.h"

/* These refuse with NORN_EDIT_ERROR. Words are joined: "Trade route" is trade_route. */
char *norn_entish_write_relation (const char *typed, GError **error);
char *norn_entish_write_variable (const char *typed, GError **error);
/* In quotes if it needs them. */
char *norn_entish_write_name (const char *name, GError **error);

/* What the values of one column say about commas in numbers. */
typedef struct
{
  guint numbers, names;
  gboolean has_decimal_comma, has_decimal_point;
} NornColumnHabit;

void norn_column_habit_add (NornColumnHabit *habit, const char *cell);

/* A cell is a number, dice, a name in quotes, or a calculation after `=`. Anything else is a name,
 * just as it is: 007, 3-5, salt. Where most of a column is numbers, so are 1,5 and 12,000.5; and
 * 1,500 is refused unless the others tell which is meant. */
char *norn_entish_write_cell (const char *cell, const NornColumnHabit *habit, GError **error);
/* A cell that is written as the same value, in any column. */
char *norn_entish_show_cell (const NornEntishTerm *field);
