#include "compiler/events/phrase.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/names.h"

/* A stretch of a string's value. */
typedef struct
{
  const char *start, *end;
} Piece;

/* The pieces between the semicolons of a string, but for empty ones. */
typedef struct
{
  const NornJson *string;
  const char *rest;
  gboolean is_verbatim; /* without escapes, so that its pieces can be found in the source */
  Piece piece;
} Pieces;

static Piece
trim (const char *start, const char *end)
{
  while (start < end && g_unichar_isspace (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  while (start < end && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  return (Piece){ start, end };
}

static Pieces
split (const NornJson *string)
{
  return (Pieces){ string, string->string,
                   strlen (string->string) + 2 == string->span.end - string->span.start };
}

static gboolean
next_piece (Pieces *pieces)
{
  while (*pieces->rest != '\0')
    {
      const char *end = pieces->rest + strcspn (pieces->rest, ";");

      pieces->piece = trim (pieces->rest, end);
      pieces->rest = end + (*end == ';');
      if (pieces->piece.start < pieces->piece.end)
        return TRUE;
    }
  return FALSE;
}

static NornSpan
piece_span (const Pieces *pieces)
{
  NornSpan span = pieces->string->span;

  if (pieces->is_verbatim)
    {
      span.end = span.start + 1 + (pieces->piece.end - pieces->string->string);
      span.start += 1 + (pieces->piece.start - pieces->string->string);
    }
  return span;
}

static NornSymbol
add_name (NornBuild *build, Piece piece)
{
  g_autofree char *name = norn_name_normalize (piece.start, piece.end - piece.start);

  return norn_build_symbol (build, name);
}

static NornTerm
mention (NornBuild *build, NornTerm term, NornSpan span)
{
  norn_need_memory (term != NORN_NONE);
  if (term == build->mentions->len)
    g_array_append_val (build->mentions, span);
  return term;
}

static NornTerm
add_label (NornBuild *build, NornTerm tag, Piece piece, NornSpan span)
{
  NornSymbol label = add_name (build, piece);

  for (const char *at = piece.start; at < piece.end; at++)
    if (*at == ',' && at[1 + (at[1] == ' ')] != '\0'
        && strchr ("+-!", at[1 + (at[1] == ' ')]) != NULL)
      {
        norn_warning (&build->diagnostics, span,
                      _ ("To join conditions or effects, use a semicolon."),
                      _ ("“%s” is one label, with a comma in it"),
                      norn_catalog_text (&build->program->catalog, label));
        break;
      }

  return mention (
      build,
      norn_catalog_add_fact (&build->program->allocator, &build->program->catalog, tag, &label, 1),
      span);
}

static Piece
after_sign (Piece piece)
{
  return trim (piece.start + 1, piece.end);
}

static Piece
whole (const NornJson *string)
{
  return (Piece){ string->string, string->string + strlen (string->string) };
}

static gboolean
is_blank (const NornJson *string)
{
  Piece trimmed = trim (string->string, whole (string).end);

  return trimmed.start == trimmed.end;
}

NornTerm
norn_read_tag (NornBuild *build, const NornJson *key)
{
  NornProgram *program = build->program;

  return mention (build,
                  norn_catalog_add_relation (&program->allocator, &program->catalog,
                                             NORN_TERM_RELATION, add_name (build, whole (key))),
                  key->span);
}

/* tests = test {";" test}     test = "*" | "!" | "!" label | label */
void
norn_read_tests (NornBuild *build, NornTerm tag, const NornJson *string)
{
  guint before = build->program->tests.count;

  for (Pieces pieces = split (string); next_piece (&pieces);)
    {
      Piece piece = pieces.piece;
      NornTest test = { NORN_TEST_HAS, tag, NORN_NONE, piece_span (&pieces) };

      if (piece.end - piece.start == 1 && (*piece.start == '*' || *piece.start == '!'))
        test.kind = *piece.start == '*' ? NORN_TEST_ANY : NORN_TEST_NONE;
      else
        {
          test.kind = *piece.start == '!' ? NORN_TEST_LACKS : NORN_TEST_HAS;
          test.fact = add_label (
              build, tag, test.kind == NORN_TEST_LACKS ? after_sign (piece) : piece, test.span);
        }
      norn_build_add (build, tests, test);
    }
  if (build->program->tests.count == before)
    norn_error (&build->diagnostics, string->span,
                _ ("Write a label, \"*\" for any label, or \"!\" for none."),
                _ ("This condition is empty"));
}

/* effects = "" | effect {";" effect}     effect = "+" label | "-" label | label */
void
norn_read_effects (NornBuild *build, NornTerm tag, const NornJson *string)
{
  if (is_blank (string))
    norn_build_add (build, effects,
                    ((NornEffect){ NORN_EFFECT_CLEAR, tag, NORN_NONE, string->span }));

  for (Pieces pieces = split (string); next_piece (&pieces);)
    {
      Piece label = pieces.piece;
      char sign = *label.start;
      NornEffect effect = { NORN_EFFECT_REPLACE, tag, NORN_NONE, piece_span (&pieces) };

      if (sign == '+' || sign == '-')
        {
          effect.kind = sign == '+' ? NORN_EFFECT_ADD : NORN_EFFECT_REMOVE;
          label = after_sign (label);
        }
      if (label.start == label.end)
        {
          norn_error (&build->diagnostics, effect.span,
                      _ ("Write the label after it, or use \"\" to clear the tag."),
                      _ ("The label is missing after “%c”"), sign);
          continue;
        }

      effect.fact = add_label (build, tag, label, effect.span);
      norn_build_add (build, effects, effect);
      if (sign == '!' || (sign == '*' && label.end - label.start == 1))
        norn_warning (
            &build->diagnostics, effect.span,
            _ ("To remove a label, write \"-label\"; to clear the tag, write \"\"."),
            _ ("This effect sets a label named “%s”, since ! and * only work in conditions"),
            norn_build_name (build, effect.fact));
    }
}

void
norn_read_starting_label (NornBuild *build, NornTerm tag, const NornJson *string)
{
  NornEffect effect = { NORN_EFFECT_ADD, tag, NORN_NONE, string->span };

  if (is_blank (string))
    {
      norn_error (&build->diagnostics, string->span, _ ("Remove it; [] is a tag with no labels."),
                  _ ("This label is empty"));
      return;
    }
  effect.fact = add_label (build, tag, trim (string->string, whole (string).end), string->span);
  norn_build_add (build, starting_state, effect);
  if (strchr (string->string, ';') != NULL)
    norn_warning (&build->diagnostics, string->span,
                  _ ("For several labels, write a list: [\"one\", \"another\"]."),
                  _ ("“%s” is one label, which no condition can name because of its semicolon"),
                  string->string);
}
