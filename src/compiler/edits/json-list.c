/* A container is a row of units: its children, each with the comments that are about it; comments
 * that stand alone; and the closing bracket. Each unit owns the blanks before it. An edit
 * rearranges units, and whatever is no longer in its place becomes a replacement.
 */
#include "compiler/edits/json-list.h"

#include <string.h>

/* Bytes of the source, or else new text. */
typedef struct
{
  guint start, end;
  const char *text;
} Piece;

typedef struct
{
  const NornJson *child; /* NULL if it is new, or no child */
  Piece blanks, lead, body, before_comma, comma, tail;
  gboolean is_child, starts_line, ends_in_comment, is_gone, is_goal;
  guint goal; /* within its body */
} Unit;

struct NornJsonList
{
  const NornJsonStyle *style;
  const NornJson *container;
  GArray *units;
  GStringChunk *texts;
  gboolean has_trailing_comma;
};

static Unit *
unit_at (const NornJsonList *self, guint index)
{
  return &g_array_index (self->units, Unit, index);
}

static guint
count_lines (const NornJsonList *self, Piece piece)
{
  return piece.text != NULL ? norn_json_count_line_ends (piece.text, 0, strlen (piece.text))
                            : norn_json_count_line_ends (self->style->text, piece.start, piece.end);
}

static gboolean
is_empty (Piece piece)
{
  return piece.text != NULL ? *piece.text == '\0' : piece.start == piece.end;
}

static Piece
make_piece (const NornJsonList *self, const char *text)
{
  return (Piece){ .text = g_string_chunk_insert (self->texts, text) };
}

static Piece
copy_piece (const NornJsonList *self, Piece piece)
{
  if (piece.text != NULL)
    return piece;
  return (Piece){ .text = g_string_chunk_insert_len (self->texts, self->style->text + piece.start,
                                                     piece.end - piece.start) };
}

/* ---- Reading ---- */

static guint
skip_spaces (const char *text, guint at)
{
  while (g_ascii_isspace (text[at]) || g_unichar_isspace (g_utf8_get_char (text + at)))
    at = g_utf8_next_char (text + at) - text;
  return at;
}

/* Adds the comments up to `next` that are not about it, and begins its unit. */
static Unit
read_lead (NornJsonList *self, guint at, guint next, gboolean is_child)
{
  const char *text = self->style->text;
  guint lead = skip_spaces (text, at);

  for (guint start = lead, end, after; start < next; start = after)
    {
      gboolean is_of_bracket =
          at == self->container->span.start + 1 && norn_json_count_line_ends (text, at, start) == 0;

      end = norn_json_skip_comment (text, start);
      after = skip_spaces (text, end);
      if (!is_child || norn_json_count_line_ends (text, end, after) > (is_of_bracket ? 0 : 1))
        {
          Unit comment = { .blanks = { at, lead }, .body = { lead, end } };

          comment.ends_in_comment = text[start + 1] == '/';
          g_array_append_val (self->units, comment);
          at = end;
          lead = after;
        }
    }
  return (Unit){ .blanks = { at, lead }, .lead = { lead, next }, .is_child = is_child };
}

/* Comments after a child are about it, unless another follows them on the line. */
static void
read_tail (const NornJsonList *self, Unit *unit)
{
  const char *text = self->style->text;
  guint at = unit->body.end, next = norn_json_skip_blanks (text, at), end;

  if (text[next] == ',')
    {
      unit->before_comma = (Piece){ at, next };
      unit->comma = (Piece){ next, next + 1 };
      at = next + 1;
    }
  for (end = at;; end = norn_json_skip_comment (text, next))
    {
      next = end + strspn (text + end, " \t");
      if (norn_json_skip_comment (text, next) == next)
        break;
      unit->ends_in_comment = text[next + 1] == '/';
    }
  unit->tail = (Piece){ at, strchr ("\r\n]}", text[next]) != NULL ? end : at };
}

NornJsonList *
norn_json_list_new (const NornJsonStyle *style, const NornJson *container)
{
  NornJsonList *self = g_new0 (NornJsonList, 1);
  guint at = container->span.start + 1, end = container->span.end;
  Unit unit;

  *self = (NornJsonList){ style, container, g_array_new (FALSE, FALSE, sizeof (Unit)),
                          g_string_chunk_new (256) };
  for (const NornJson *child = norn_json_first (container); child != NULL;
       child = norn_json_next (container, child))
    {
      unit = read_lead (self, at, child->span.start, TRUE);
      unit.child = child;
      unit.starts_line = norn_json_count_line_ends (style->text, at, child->span.start) > 0;
      unit.body = (Piece){ child->span.start, child[container->kind == NORN_JSON_OBJECT].span.end };
      read_tail (self, &unit);
      g_array_append_val (self->units, unit);
      self->has_trailing_comma = !is_empty (unit.comma);
      at = unit.tail.end;
    }
  unit = read_lead (self, at, end - 1, FALSE);
  unit.body = (Piece){ end - 1, end };
  g_array_append_val (self->units, unit);
  return self;
}

void
norn_json_list_free (NornJsonList *list)
{
  g_array_unref (list->units);
  g_string_chunk_free (list->texts);
  g_free (list);
}

/* ---- Rearranging ---- */

/* Of a child. For NULL, the place after the last child, or after all if there is none. */
static guint
find_unit (const NornJsonList *self, const NornJson *child)
{
  for (guint i = self->units->len; i-- > 0;)
    if (child != NULL ? unit_at (self, i)->child == child : unit_at (self, i)->is_child)
      return i + (child == NULL);
  return self->units->len - 1;
}

/* The child that was nearest to a place, earlier if it can be. */
static const Unit *
find_neighbour (const NornJsonList *self, guint index)
{
  for (guint i = index; i-- > 0;)
    if (unit_at (self, i)->child != NULL && unit_at (self, i)->child != self->container + 1)
      return unit_at (self, i);
  for (guint i = index; i < self->units->len; i++)
    if (unit_at (self, i)->child != NULL && unit_at (self, i)->child != self->container + 1)
      return unit_at (self, i);
  return self->container->size > 1 ? unit_at (self, find_unit (self, self->container + 1)) : NULL;
}

char *
norn_json_list_indent (const NornJsonList *list, const NornJson *before)
{
  const Unit *neighbour = find_neighbour (list, find_unit (list, before));
  g_autofree char *outer = NULL;

  if (neighbour != NULL)
    return norn_json_style_indent_at (list->style, neighbour->body.start);
  outer = norn_json_style_indent_at (list->style, list->container->span.start);
  return g_strconcat (outer, list->style->step, NULL);
}

static Piece
make_line_break (const NornJsonList *self, guint count, const char *indent)
{
  g_autofree char *blanks = g_strconcat (count > 1 ? "\n\n" : "\n", indent, NULL);

  return make_piece (self, blanks);
}

/* Whether most children have an empty line above them. */
static gboolean
is_spaced_out (const NornJsonList *self)
{
  guint spaced = 0, close = 0;

  for (guint i = 1; i < self->units->len; i++)
    if (unit_at (self, i)->child != NULL && unit_at (self, i - 1)->child != NULL)
      ++*(count_lines (self, unit_at (self, i)->blanks) > 1 ? &spaced : &close);
  return spaced > close;
}

static void
insert_unit (NornJsonList *self, const NornJson *before, Unit unit)
{
  guint index = find_unit (self, before);
  const Unit *neighbour = find_neighbour (self, index);
  g_autofree char *indent = norn_json_list_indent (self, before);
  gboolean has_lines = neighbour != NULL
                           ? neighbour->starts_line
                           : !norn_json_style_is_one_line (self->style, self->container);

  unit.blanks = has_lines ? make_line_break (self, 1 + is_spaced_out (self), indent)
                          : make_piece (self, self->style->space);
  if (before != NULL)
    {
      Piece own = unit.blanks;

      unit.blanks = unit_at (self, index)->blanks;
      unit_at (self, index)->blanks = own;
    }
  g_array_insert_val (self->units, index, unit);
}

void
norn_json_list_insert (NornJsonList *list, const NornJson *before, const char *text, guint goal)
{
  insert_unit (list, before,
               (Unit){ .body = make_piece (list, text),
                       .is_child = TRUE,
                       .is_goal = goal != NORN_NONE,
                       .goal = goal });
}

void
norn_json_list_remove (NornJsonList *list, const NornJson *child, gboolean keeps_inner_comments)
{
  const char *text = list->style->text;
  guint first = find_unit (list, child), index = first;
  Unit gone = *unit_at (list, index), comment = { 0 };
  g_autofree char *indent = norn_json_style_indent_at (list->style, gone.body.start);
  Piece gap = gone.starts_line ? make_line_break (list, 1, indent) : make_piece (list, " ");

  unit_at (list, index)->is_gone = TRUE;
  for (guint at = gone.lead.start, end = gone.tail.end;
       (at = norn_json_find_comment (text, at, end)) < end; at = norn_json_skip_comment (text, at))
    if (keeps_inner_comments || at < gone.body.start || at >= gone.body.end)
      {
        comment = (Unit){ .blanks = index == first       ? gone.blanks
                                    : at < gone.lead.end ? (Piece){ comment.body.end, at }
                                                         : gap,
                          .body = { at, norn_json_skip_comment (text, at) },
                          .ends_in_comment = text[at + 1] == '/' };
        g_array_insert_val (list->units, index++, comment);
      }
  /* What follows keeps its distance, so that the comments do not come to be about it. */
  if (index > first)
    unit_at (list, index)->blanks =
        index + 2 < list->units->len ? copy_piece (list, unit_at (list, index + 1)->blanks) : gap;
}

void
norn_json_list_move (NornJsonList *list, const NornJson *child, const NornJson *before,
                     gboolean is_goal)
{
  Unit *old = unit_at (list, find_unit (list, child)), moved = *old;
  Piece *const pieces[] = { &moved.lead, &moved.body, &moved.before_comma, &moved.comma,
                            &moved.tail };

  old->is_gone = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (pieces); i++)
    *pieces[i] = copy_piece (list, *pieces[i]);
  moved.child = NULL;
  moved.is_goal = is_goal;
  insert_unit (list, before, moved);
}

/* ---- Writing ---- */

/* Of the blanks on either side of what goes, those at a bracket stay, or else the wider. */
static void
drop_gone (NornJsonList *self)
{
  guint kept = 0;

  for (guint i = 0; i < self->units->len; i++)
    {
      Unit *unit = unit_at (self, i), *next = unit + 1;

      if (!unit->is_gone)
        *unit_at (self, kept++) = *unit;
      else if (i + 2 < self->units->len
               && (kept == 0 || !unit_at (self, kept - 1)->is_child
                   || count_lines (self, unit->blanks) > count_lines (self, next->blanks)))
        next->blanks = unit->blanks;
    }
  g_array_set_size (self->units, kept);
  if (kept == 1)
    unit_at (self, 0)->blanks = (Piece){ 0 };
}

static void
mend_separators (NornJsonList *self)
{
  guint last = find_unit (self, NULL) - 1;

  for (guint i = 0; i + 1 < self->units->len; i++)
    {
      Unit *unit = unit_at (self, i), *next = unit + 1;
      gboolean wants_comma = unit->is_child && (i != last || self->has_trailing_comma);

      if (wants_comma == is_empty (unit->comma))
        unit->comma = (Piece){ .text = wants_comma ? "," : "" };
      if (unit->ends_in_comment && count_lines (self, next->blanks) == 0)
        {
          g_autofree char *indent =
              norn_json_style_indent_at (self->style, self->container[1].span.start);

          next->blanks = make_line_break (self, 1, indent);
        }
    }
}

void
norn_json_list_write (NornJsonList *list, NornPatch *patch, const NornSource *source,
                      NornJsonGoal *goal)
{
  g_autoptr (GString) pending = g_string_new (NULL);
  guint at = list->container->span.start + 1;

  drop_gone (list);
  mend_separators (list);
  for (guint i = 0; i < list->units->len; i++)
    {
      const Unit *unit = unit_at (list, i);
      const Piece *const pieces[] = { &unit->blanks,       &unit->lead,  &unit->body,
                                      &unit->before_comma, &unit->comma, &unit->tail };

      for (guint p = 0; p < G_N_ELEMENTS (pieces); p++)
        {
          const Piece *piece = pieces[p];

          if (piece == &unit->body && unit->is_goal)
            {
              *goal = (NornJsonGoal){ at, pending->len + unit->goal };
              for (const char *cr = pending->str; (cr = strstr (cr, "\r\n")) != NULL; cr++)
                goal->further--;
            }
          if (piece->text != NULL)
            g_string_append (pending, piece->text);
          else if (!is_empty (*piece))
            {
              if (piece->start > at || pending->len > 0)
                norn_patch_replace (patch, source, at, piece->start, pending->str);
              g_string_truncate (pending, 0);
              at = piece->end;
            }
        }
    }
}
