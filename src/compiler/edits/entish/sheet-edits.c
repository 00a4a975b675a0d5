/* Edits of the cells, rows and columns of a table of facts. */
#include <glib/gi18n-lib.h>

#include "compiler/edits/entish/sheet.h"
#include "compiler/edits/entish/words.h"

#define SAMPLE_ROWS 100
#define NO_NAME "\"\""

typedef struct
{
  const NornSheet *sheet;
  NornPatch *patch;
  NornEntishPen pen; /* for the file in hand */
  NornColumnHabit habits[NORN_MAX_FIELDS];
} Editor;

static const NornEntishPen *
take_pen (Editor *self, guint file)
{
  if (self->pen.source != norn_sheet_source (self->sheet, file))
    self->pen = norn_entish_pen (norn_sheet_source (self->sheet, file), self->patch);
  return &self->pen;
}

static gboolean
refuse_width (GError **error)
{
  return norn_refuse_edit (error, _ ("A fact can have at most 64 fields."));
}

/* One fact can be mistaken for a command: load("name"). */
static gboolean
check_fact (Editor *self, const NornEntishStatement *fact, GError **error)
{
  return !g_str_equal (self->sheet->relation, "load")
         || norn_entish_check (&self->pen, fact, fact->kind, error);
}

static gboolean
is_empty (const char *cell)
{
  while (g_ascii_isspace (*cell))
    cell++;
  return *cell == '\0';
}

static guint
count_filled (char *const *cells)
{
  guint count = 0;

  for (guint i = 0; cells[i] != NULL; i++)
    count = is_empty (cells[i]) ? count : i + 1;
  return count;
}

/* The facts say only whether a column is of numbers. How the new cells write those is up to them.
 */
static void
study_columns (Editor *self, guint column, const GPtrArray *cells)
{
  for (guint row = 0; row < MIN (self->sheet->rows->len, SAMPLE_ROWS); row++)
    {
      g_autoptr (NornEntishStatement) fact =
          norn_sheet_parse (self->sheet, norn_sheet_row (self->sheet, row));

      for (guint i = 0; i < fact->head->count; i++)
        {
          const NornEntishTerm *field = fact->head->children[i];

          self->habits[i].numbers += field->kind != NORN_ENTISH_NAME;
          self->habits[i].names += field->kind == NORN_ENTISH_NAME && *field->name != '\0';
        }
    }
  for (guint row = 0; row < cells->len; row++)
    {
      char *const *line = g_ptr_array_index (cells, row);

      for (guint i = 0; line[i] != NULL && column + i < NORN_MAX_FIELDS; i++)
        norn_column_habit_add (&self->habits[column + i], line[i]);
    }
}

/* The fields from `first` up to `end`, of cells that begin at `column`. */
static gboolean
join_fields (Editor *self, GString *text, guint first, guint end, guint column, char *const *cells,
             GError **error)
{
  if (end > NORN_MAX_FIELDS)
    return refuse_width (error);
  for (guint i = first; i < end; i++)
    {
      g_autofree char *field =
          norn_entish_write_cell (i >= column ? cells[i - column] : "", &self->habits[i], error);

      if (field == NULL)
        return FALSE;
      g_string_append (text, i > first ? self->pen.comma : "");
      g_string_append (text, field);
    }
  return TRUE;
}

static gboolean
write_field (Editor *self, const NornEntishTerm *field, const char *cell, GError **error)
{
  g_autofree char *shown = norn_entish_show_cell (field), *text = NULL;

  if (g_str_equal (shown, cell) && !self->habits[field->index].has_decimal_comma)
    return TRUE;
  text = norn_entish_write_cell (cell, &self->habits[field->index], error);
  if (text != NULL)
    norn_entish_replace (&self->pen, field, text);
  return text != NULL;
}

static gboolean
rewrite_row (Editor *self, const NornSheetRow *row, guint column, char **cells, GError **error)
{
  g_autoptr (NornEntishStatement) fact = norn_sheet_parse (self->sheet, row);
  g_autoptr (GString) added = g_string_new (NULL);
  const NornEntishTerm *head = fact->head;
  guint end = column + g_strv_length (cells), filled = count_filled (cells), length = head->count;

  take_pen (self, row->file);
  if (end >= length)
    length = filled > 0 ? column + filled : MIN (length, MAX (column, 1));
  for (guint i = column; i < MIN (MIN (end, length), head->count); i++)
    if (!write_field (self, head->children[i], cells[i - column], error))
      return FALSE;
  if (!join_fields (self, added, head->count, length, column, cells, error))
    return FALSE;
  if (length > head->count)
    norn_entish_insert_fields (&self->pen, head, head->count, added->str);
  else
    norn_entish_remove_children (&self->pen, head, length, head->count);
  return check_fact (self, fact, error);
}

static gboolean
write_fact (Editor *self, GString *lines, guint column, char *const *cells, GError **error)
{
  guint length = column + count_filled (cells);
  gsize fields;

  if (length == column)
    return TRUE;
  g_string_append_printf (lines, "%s%s(", lines->len > 0 ? "\n" : "", self->sheet->relation);
  fields = lines->len;
  if (!join_fields (self, lines, 0, length, column, cells, error))
    return FALSE;
  /* Brackets keep it from being a command. */
  if (length == 1 && lines->str[fields] == '"' && g_str_equal (self->sheet->relation, "load"))
    g_string_append_c (g_string_insert_c (lines, (gssize) fields, '('), ')');
  g_string_append (lines, ").");
  return TRUE;
}

gboolean
norn_sheet_write (const NornSheet *self, guint row, guint column, const GPtrArray *cells,
                  guint home, NornPatch *patch, GError **error)
{
  const NornSheetRow *last =
      self->rows->len > 0 ? norn_sheet_row (self, self->rows->len - 1) : NULL;
  g_autoptr (GString) lines = g_string_new (NULL);
  Editor editor = { self, patch };

  study_columns (&editor, column, cells);
  for (guint i = 0; i < cells->len; i++)
    {
      gboolean is_new = row + i >= self->rows->len;

      if (is_new)
        take_pen (&editor, last != NULL ? last->file : home);
      if (is_new ? write_fact (&editor, lines, column, cells->pdata[i], error)
                 : rewrite_row (&editor, norn_sheet_row (self, row + i), column, cells->pdata[i],
                                error))
        continue;
      if (cells->len > 1)
        g_prefix_error (error, _ ("Row %u of those pasted: "), i + 1);
      return FALSE;
    }
  return lines->len == 0
         || norn_entish_add_statements (&editor.pen, last != NULL ? &last->place : NULL, lines->str,
                                        FALSE, error);
}

gboolean
norn_sheet_duplicate_rows (const NornSheet *self, guint first, guint count, NornPatch *patch,
                           GError **error)
{
  const NornSheetRow *last = norn_sheet_row (self, first + count - 1);
  g_autoptr (GString) lines = g_string_new (NULL);
  Editor editor = { self, patch };

  for (guint row = first; row < first + count; row++)
    {
      g_autoptr (NornEntishStatement) fact = norn_sheet_parse (self, norn_sheet_row (self, row));
      g_autofree char *text = norn_entish_write_range (fact, fact->place.start, fact->place.end);

      g_string_append (lines, row > first ? "\n" : "");
      g_string_append (lines, text);
    }
  return norn_entish_add_statements (take_pen (&editor, last->file), &last->place, lines->str,
                                     FALSE, error);
}

void
norn_sheet_remove_rows (const NornSheet *self, guint first, guint count, NornPatch *patch)
{
  Editor editor = { self, patch };

  for (guint row = first; row < first + count; row++)
    {
      g_autoptr (NornEntishStatement) fact = norn_sheet_parse (self, norn_sheet_row (self, row));

      norn_entish_remove_statement (take_pen (&editor, norn_sheet_row (self, row)->file), fact);
    }
}

/* It inserts a field if `count` is 0. */
static gboolean
move_fields (Editor *self, const NornEntishTerm *pattern, guint first, guint count, GError **error)
{
  const NornEntishStatement *statement = pattern->statement;
  gboolean is_given =
      pattern == statement->head
      && (statement->kind == NORN_STATEMENT_STATE || statement->kind == NORN_STATEMENT_RULE);

  if (count > 0)
    norn_entish_remove_children (&self->pen, pattern, first, MIN (first + count, pattern->count));
  else if (pattern->count + (pattern->parent != NULL && pattern->parent->kind == NORN_ENTISH_PAST)
           < NORN_MAX_FIELDS)
    norn_entish_insert_fields (&self->pen, pattern, first, is_given ? NO_NAME : "?");
  else
    return refuse_width (error);
  return TRUE;
}

static gboolean
move_in_statement (Editor *self, const NornSheetRow *row, guint first, guint count, GError **error)
{
  g_autoptr (NornEntishStatement) statement = norn_sheet_parse (self->sheet, row);
  guint passed = 0; /* a pattern within a pattern is a mistake, and is left alone */

  take_pen (self, row->file);
  for (guint i = 0; i < statement->terms->len; i++)
    {
      const NornEntishTerm *term = norn_entish_term (statement, i);

      if (term->kind != NORN_ENTISH_PATTERN || term->start < passed)
        continue;
      passed = term->end;
      if (term->count > first && g_str_equal (term->name, self->sheet->relation)
          && !move_fields (self, term, first, count, error))
        return FALSE;
    }
  return statement->kind != NORN_STATEMENT_STATE || check_fact (self, statement, error);
}

static gboolean
move_columns (const NornSheet *self, guint first, guint count, NornPatch *patch, GError **error)
{
  const GArray *lists[] = { self->rows, self->others };
  Editor editor = { self, patch };

  for (guint list = 0; list < G_N_ELEMENTS (lists); list++)
    for (guint i = 0; i < lists[list]->len; i++)
      if (!move_in_statement (&editor, &g_array_index (lists[list], NornSheetRow, i), first, count,
                              error))
        return FALSE;
  return TRUE;
}

gboolean
norn_sheet_insert_column (const NornSheet *self, guint column, NornPatch *patch, GError **error)
{
  return move_columns (self, column, 0, patch, error);
}

gboolean
norn_sheet_remove_columns (const NornSheet *self, guint first, guint count, NornPatch *patch,
                           GError **error)
{
  if (first == 0 && count >= self->columns)
    return norn_refuse_edit (error, _ ("A table needs a column. Remove its rows instead."));
  return move_columns (self, first, count, patch, error);
}
