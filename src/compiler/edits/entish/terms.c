/* Edits of the terms within one statement. */
#include <glib/gi18n-lib.h>

#include "compiler/edits/entish/pen.h"
#include "runtime/rules/print.h"

static NornGrip
grip_of (const NornEntishTerm *term)
{
  return term->kind == NORN_ENTISH_CHAIN || term->kind == NORN_ENTISH_COMPARISON
                 || term->kind == NORN_ENTISH_GROUP
             ? norn_grip_of_sign (term->op)
             : NORN_GRIP_OPERAND;
}

static NornGrip
grip_of_text (const char *text)
{
  g_autoptr (NornEntishStatement) fragment = norn_entish_read_fragment (text);

  return fragment == NULL || norn_entish_is_bracketed (fragment->head) ? NORN_GRIP_OPERAND
                                                                       : grip_of (fragment->head);
}

/* What an operand after a sign needs to go without brackets. A group within a group keeps them,
 * since it is a group to the designer too. */
static NornGrip
grip_after (NornOp sign)
{
  return sign == NORN_OP_NOT || sign == NORN_OP_NEGATE
             ? NORN_GRIP_OPERAND
             : norn_grip_of_sign (sign) + (sign != NORN_OP_ADD && sign != NORN_OP_MULTIPLY);
}

static NornGrip
grip_needed (const NornEntishTerm *term)
{
  const NornEntishTerm *parent = term->parent;

  if (parent == NULL || parent->kind == NORN_ENTISH_PATTERN || parent->kind == NORN_ENTISH_PAST
      || parent->kind == NORN_ENTISH_FUNCTION)
    return NORN_GRIP_CLAUSE;
  return grip_after (parent->kind == NORN_ENTISH_CHAIN && term->index > 0 ? term->joint
                                                                          : parent->op);
}

static gboolean
is_in_name (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_';
}

/* Whether two tokens would run together, as in `1d6!=` or a division before a comment. */
static gboolean
would_fuse (char last, char first)
{
  return (last == '!' && first == '=') || (last == '/' && first == '/');
}

static void
put (const NornEntishPen *pen, const NornEntishStatement *statement, guint start, guint end,
     const char *text)
{
  const char *old = statement->text, *first = *text != '\0' ? text : old + end;
  gboolean follows_keyword = statement->head == NULL && is_in_name (old[statement->place.start])
                             && start == norn_entish_token (statement, 0)->end;
  gboolean pads_start = follows_keyword ? !g_ascii_isspace (*first)
                                        : start > 0 && would_fuse (old[start - 1], *first);
  gboolean pads_end = *text != '\0' && would_fuse (text[strlen (text) - 1], old[end]);
  g_autofree char *padded = g_strconcat (pads_start ? " " : "", text, pads_end ? " " : "", NULL);

  if (start < end || *text != '\0')
    norn_patch_replace (pen->patch, pen->source, start, end, padded);
}

static gboolean
has_comment (const NornEntishStatement *statement, guint start, guint end)
{
  return memchr (statement->text + start, '/', end - start) != NULL;
}

void
norn_entish_cut (const NornEntishPen *pen, const NornEntishStatement *statement, guint start,
                 guint end, const char *text)
{
  for (guint i = MAX (norn_entish_token_index (statement, start), 1);
       i < statement->tokens->len && norn_entish_token (statement, i)->start <= end; i++)
    {
      const NornEntishToken *token = norn_entish_token (statement, i);

      if (token[-1].end >= start && has_comment (statement, token[-1].end, token->start))
        {
          put (pen, statement, start, token[-1].end, text);
          start = token->start;
          text = "";
        }
    }
  put (pen, statement, start, end, text);
}

static char *
bracket_if_looser (const char *text, NornGrip needed)
{
  return g_strdup_printf (grip_of_text (text) < needed ? "(%s)" : "%s", text);
}

void
norn_entish_replace (const NornEntishPen *pen, const NornEntishTerm *term, const char *text)
{
  NornGrip needed = grip_needed (term);
  g_autofree char *whole = bracket_if_looser (text, needed);

  /* Brackets that were there for no need are the writer's taste. */
  if (norn_entish_is_bracketed (term) && (grip_of (term) >= needed || !g_str_equal (whole, text)))
    norn_entish_cut (pen, term->statement, term->start, term->end, text);
  else
    norn_entish_cut (pen, term->statement, term->outer_start, term->outer_end, whole);
}

static void
replace_token (const NornEntishPen *pen, const NornEntishStatement *statement, guint byte,
               const char *text)
{
  const NornEntishToken *token =
      norn_entish_token (statement, norn_entish_token_index (statement, byte));

  put (pen, statement, token->start, token->end, text);
}

void
norn_entish_rename (const NornEntishPen *pen, const NornEntishTerm *term, const char *name)
{
  replace_token (pen, term->statement, term->start, name);
}

typedef struct
{
  const char *before, *after;
  NornGrip grip, needs; /* of the whole, and of what is within */
} Frame;

/* Replaces all of `outer` that is around `inner`. */
static void
reframe (const NornEntishPen *pen, const NornEntishTerm *outer, const NornEntishTerm *inner,
         Frame frame)
{
  gboolean is_loose = frame.grip < grip_needed (outer);
  gboolean keeps = grip_of (inner) < frame.needs && norn_entish_is_bracketed (inner);
  gboolean adds = grip_of (inner) < frame.needs && !keeps;
  g_autofree char *before = g_strconcat (is_loose ? "(" : "", frame.before, adds ? "(" : "", NULL);
  g_autofree char *after = g_strconcat (adds ? ")" : "", frame.after, is_loose ? ")" : "", NULL);

  norn_entish_cut (pen, outer->statement, outer->outer_start,
                   keeps ? inner->outer_start : inner->start, before);
  norn_entish_cut (pen, outer->statement, keeps ? inner->outer_end : inner->end, outer->outer_end,
                   after);
}

static gboolean
starts_line (const NornEntishTerm *term)
{
  const char *text = term->statement->text;
  guint start = norn_line_start (text, term->outer_start);

  return start > term->statement->place.start
         && start + strspn (text + start, " \t>") == term->outer_start;
}

/* A body on a line of its own gets a line for each member. */
static char *
write_sign_after (const NornEntishPen *pen, const NornEntishTerm *term, NornOp op)
{
  g_autofree char *margin = NULL;

  if (term != term->statement->body || !starts_line (term))
    return norn_entish_spaced_sign (pen, op);
  margin = norn_entish_margin (term->statement->text, term->outer_start);
  return g_strconcat (" ", norn_entish_sign (pen, op), "\n", margin, NULL);
}

void
norn_entish_combine (const NornEntishPen *pen, const NornEntishTerm *term, NornOp op,
                     const char *other)
{
  NornGrip grip = norn_grip_of_sign (op);
  g_autofree char *sign = NULL, *operand = NULL, *after = NULL;

  if (other == NULL)
    {
      reframe (pen, term, term, (Frame){ norn_op_text (op), "", grip, NORN_GRIP_OPERAND });
      return;
    }
  sign = write_sign_after (pen, term, op);
  operand = bracket_if_looser (other, grip_after (op));
  after = g_strconcat (sign, operand, NULL);
  reframe (pen, term, term, (Frame){ "", after, grip, grip + (grip < NORN_GRIP_SUM) });
}

void
norn_entish_enclose (const NornEntishPen *pen, const NornEntishTerm *term, NornOp op,
                     const char *before, const char *after)
{
  g_autofree char *opening = g_strconcat (norn_op_text (op), "(", before, pen->comma, NULL);
  g_autofree char *closing =
      after != NULL ? g_strconcat (pen->comma, after, ")", NULL) : g_strdup (")");

  reframe (pen, term, term, (Frame){ opening, closing, NORN_GRIP_OPERAND, NORN_GRIP_CLAUSE });
}

void
norn_entish_lift (const NornEntishPen *pen, const NornEntishTerm *outer,
                  const NornEntishTerm *inner)
{
  reframe (pen, outer, inner, (Frame){ "", "", NORN_GRIP_OPERAND, grip_needed (outer) });
}

void
norn_entish_set_sign (const NornEntishPen *pen, const NornEntishTerm *operand, NornOp op)
{
  replace_token (pen, operand->statement, operand->parent->children[operand->index - 1]->outer_end,
                 norn_entish_sign (pen, op));
}

/* The last member of `a & b | c` is a group only for as long as the signs differ and it is last. */
static void
bracket_if_bare (const NornEntishPen *pen, const NornEntishTerm *term)
{
  if (term->kind != NORN_ENTISH_GROUP || norn_entish_is_bracketed (term))
    return;
  put (pen, term->statement, term->start, term->start, "(");
  put (pen, term->statement, term->end, term->end, ")");
}

void
norn_entish_set_group (const NornEntishPen *pen, const NornEntishTerm *group, NornOp op,
                       gboolean is_negated)
{
  gboolean was_negated = group->parent != NULL && group->parent->kind == NORN_ENTISH_NOT;

  for (guint i = 1; i < group->count && op != group->op; i++)
    norn_entish_set_sign (pen, group->children[i], op);
  if (op != group->op)
    bracket_if_bare (pen, group->children[group->count - 1]);
  if (was_negated && !is_negated)
    norn_entish_lift (pen, group->parent, group);
  else if (is_negated && !was_negated)
    norn_entish_combine (pen, group, NORN_OP_NOT, NULL);
  else if (op != group->op && group->parent != NULL)
    bracket_if_bare (pen, group);
}

/* The same spacing without any comment. */
static void
copy_gap (GString *copy, const NornEntishStatement *statement, guint start, guint end)
{
  if (norn_line_start (statement->text, end) > start)
    {
      g_autofree char *margin = norn_entish_margin (statement->text, end);

      g_string_append_printf (copy, "\n%s", margin);
    }
  else if (has_comment (statement, start, end))
    g_string_append_c (copy, ' ');
  else
    g_string_append_len (copy, statement->text + start, end - start);
}

/* As it is before the last child. */
static GString *
copy_separator (const NornEntishTerm *parent)
{
  const NornEntishStatement *statement = parent->statement;
  const NornEntishToken *sign = norn_entish_token (
      statement,
      norn_entish_token_index (statement, parent->children[parent->count - 2]->outer_end));
  GString *copy = g_string_new (NULL);

  copy_gap (copy, statement, sign[-1].end, sign->start);
  g_string_append_len (copy, statement->text + sign->start, sign->end - sign->start);
  copy_gap (copy, statement, sign->end, sign[1].start);
  return copy;
}

void
norn_entish_add_member (const NornEntishPen *pen, const NornEntishTerm *group, const char *text)
{
  g_autoptr (GString) addition = NULL;
  g_autofree char *member = NULL;

  if (group->kind != NORN_ENTISH_GROUP)
    {
      norn_entish_combine (pen, group, NORN_OP_ALL, text);
      return;
    }
  member = bracket_if_looser (text, grip_after (group->op));
  addition = g_string_append (copy_separator (group), member);
  bracket_if_bare (pen, group->children[group->count - 1]);
  put (pen, group->statement, group->end, group->end, addition->str);
}

/* Spaces that line columns up are not for a new field. */
static GString *
choose_comma (const NornEntishPen *pen, const NornEntishTerm *pattern)
{
  GString *comma = pattern->count > 1 ? copy_separator (pattern) : g_string_new (pen->comma);

  return comma->len > 2 && strchr (comma->str, '\n') == NULL ? g_string_assign (comma, ", ")
                                                             : comma;
}

void
norn_entish_insert_fields (const NornEntishPen *pen, const NornEntishTerm *pattern, guint index,
                           const char *text)
{
  g_autoptr (GString) addition = choose_comma (pen, pattern);
  guint at;

  if (pattern->count == 0)
    {
      gboolean has_brackets = pattern->statement->text[pattern->end - 1] == ')';

      g_string_printf (addition, has_brackets ? "%s" : "(%s)", text);
      at = pattern->end - has_brackets;
    }
  else if (index == 0)
    {
      g_string_prepend (addition, text);
      at = pattern->children[0]->outer_start;
    }
  else
    {
      g_string_append (addition, text);
      at = pattern->children[index - 1]->outer_end;
    }
  put (pen, pattern->statement, at, at, addition->str);
}

void
norn_entish_remove_children (const NornEntishPen *pen, const NornEntishTerm *parent, guint first,
                             guint end)
{
  NornEntishTerm *const *children = parent->children;

  if (first == end)
    return;
  if (grip_of (parent) != NORN_GRIP_OPERAND && parent->count - (end - first) == 1)
    norn_entish_lift (pen, parent, children[first > 0 ? 0 : end]);
  else
    norn_entish_cut (pen, parent->statement,
                     first > 0 ? children[first - 1]->outer_end : children[0]->outer_start,
                     first == 0 && end < parent->count ? children[end]->outer_start
                                                       : children[end - 1]->outer_end,
                     "");
}

gboolean
norn_entish_check (const NornEntishPen *pen, const NornEntishStatement *statement,
                   NornStatementKind kind, GError **error)
{
  const NornFilePatch *file = norn_patch_find (pen->patch, norn_source_path (pen->source));
  NornEntishPlace place = statement->place;
  g_autoptr (GString) text =
      g_string_new_len (statement->text + place.start, place.end - place.start);
  g_autoptr (NornEntishStatement) patched = NULL;

  for (guint i = file != NULL ? file->splices->len : 0; i-- > 0;)
    {
      const NornSplice *splice = &g_array_index (file->splices, NornSplice, i);

      if (splice->start < place.start)
        break;
      if (splice->start >= place.end)
        continue;
      g_string_erase (text, splice->start - place.start, splice->end - splice->start);
      g_string_insert (text, splice->start - place.start, splice->text);
    }
  /* With a space before it, its first line has no marks of block quotes to pass. */
  g_string_prepend_c (text, ' ');
  patched = norn_entish_read (
      text->str, (NornEntishPlace){ 1, text->len, { 1, text->len, place.passage.quotes } });
  return (patched != NULL && patched->kind == kind)
         || norn_refuse_edit (error, _ ("Entish would read that as something else, or not at all. "
                                        "Try another name, or a shorter statement."));
}
