#include "compiler/events/phrase.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/variables.h"
#include "compiler/names.h"

/* A stretch of a string's value. */
typedef struct
{
  const char *start, *end;
} Piece;

static Piece
trim (const char *start, const char *end)
{
  while (start < end && g_unichar_isspace (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  while (start < end && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  return (Piece){ start, end };
}

NornRange
norn_trim_piece (const char *string, NornRange piece)
{
  Piece trimmed = trim (string + piece.start, string + piece.end);

  return (NornRange){ trimmed.start - string, trimmed.end - string };
}

gboolean
norn_next_piece (const char *string, NornRange *piece)
{
  for (guint start = piece->end, end; string[start] != '\0'; start = end + (string[end] == ';'))
    {
      end = start + strcspn (string + start, ";");
      *piece = norn_trim_piece (string, (NornRange){ start, end });
      if (piece->start < piece->end)
        return TRUE;
    }
  return FALSE;
}

static Piece
cut (const NornJson *string, NornRange range)
{
  return (Piece){ string->string + range.start, string->string + range.end };
}

static NornSymbol
add_name (NornBuild *build, Piece piece)
{
  g_autofree char *name = norn_name_normalize (piece.start, piece.end - piece.start);

  return norn_build_symbol (build, name);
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

  return norn_mention (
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

/* test = "*" | "!" | "!" label | label */
static void
read_test (NornBuild *build, NornTerm tag, Piece piece, NornSpan span)
{
  NornTest test = { NORN_TEST_HAS, tag, NORN_NONE, span };

  if (piece.end - piece.start == 1 && (*piece.start == '*' || *piece.start == '!'))
    test.kind = *piece.start == '*' ? NORN_TEST_ANY : NORN_TEST_NONE;
  else
    {
      test.kind = *piece.start == '!' ? NORN_TEST_LACKS : NORN_TEST_HAS;
      test.fact =
          add_label (build, tag, test.kind == NORN_TEST_LACKS ? after_sign (piece) : piece, span);
    }
  norn_build_add (build, tests, test);
}

/* tests = test {";" test} */
void
norn_read_tests (NornBuild *build, NornTerm tag, const NornJson *string)
{
  gboolean is_variable = norn_is_variable (build, tag), is_empty = TRUE;
  g_auto (NornJsonText) text = { 0 };

  if (!norn_json_expect (build, string, NORN_JSON_STRING,
                         is_variable ? "\">= 5\"" : "\"town; !ruins\""))
    return;
  text = norn_json_text (build, string);
  for (NornRange piece = { 0 }; norn_next_piece (string->string, &piece); is_empty = FALSE)
    if (is_variable)
      norn_read_variable_test (build, tag, &text, piece);
    else
      read_test (build, tag, cut (string, piece),
                 norn_json_text_span (&text, piece.start, piece.end));
  if (is_empty)
    norn_error (&build->diagnostics, string->span,
                is_variable ? _ ("Write =, !=, <, <=, > or >= and a number, as in \">= 5\".")
                            : _ ("Write a label, \"*\" for any label, or \"!\" for none."),
                _ ("This condition is empty"));
}

/* effect = "+" label | "-" label | label */
static void
read_effect (NornBuild *build, NornTerm tag, Piece label, NornSpan span)
{
  char sign = *label.start;
  NornEffect effect = { NORN_EFFECT_REPLACE, tag, NORN_NONE, span };

  if (sign == '+' || sign == '-')
    {
      effect.kind = sign == '+' ? NORN_EFFECT_ADD : NORN_EFFECT_REMOVE;
      label = after_sign (label);
    }
  if (label.start == label.end)
    {
      norn_error (&build->diagnostics, span,
                  _ ("Write the label after it, or use \"\" to clear the tag."),
                  _ ("The label is missing after “%c”"), sign);
      return;
    }

  effect.fact = add_label (build, tag, label, span);
  norn_build_add (build, effects, effect);
  if (sign == '!' || (sign == '*' && label.end - label.start == 1))
    norn_warning (&build->diagnostics, span,
                  _ ("To remove a label, write \"-label\"; to clear the tag, write \"\"."),
                  _ ("This effect sets a label named “%s”, since ! and * only work in conditions"),
                  norn_build_name (build, effect.fact));
  if (*label.start == '=' && sign != '-')
    norn_warning (&build->diagnostics, span, _ ("To count with it, list it under “variables”."),
                  _ ("This effect sets a label named “%s”, since “%s” is not a variable"),
                  norn_build_name (build, effect.fact), norn_build_name (build, tag));
}

/* effects = "" | effect {";" effect} */
void
norn_read_effects (NornBuild *build, NornTerm tag, const NornJson *string,
                   const NornGivenCast *cast)
{
  gboolean is_variable = norn_is_variable (build, tag);
  g_auto (NornJsonText) text = { 0 };

  if (!norn_json_expect (build, string, NORN_JSON_STRING,
                         is_variable ? "\"+= 1\"" : "\"-village; +town\""))
    return;
  text = norn_json_text (build, string);
  if (is_blank (string) && is_variable)
    norn_read_variable_effect (build, tag, &text, (NornRange){ 0, text.length }, cast);
  else if (is_blank (string))
    norn_build_add (build, effects,
                    ((NornEffect){ NORN_EFFECT_CLEAR, tag, NORN_NONE, string->span }));
  for (NornRange piece = { 0 }; norn_next_piece (string->string, &piece);)
    if (is_variable)
      norn_read_variable_effect (build, tag, &text, piece, cast);
    else
      read_effect (build, tag, cut (string, piece),
                   norn_json_text_span (&text, piece.start, piece.end));
}

void
norn_add_starting_label (NornBuild *build, NornTerm tag, const char *label, NornSpan span)
{
  NornTerm fact = add_label (build, tag, trim (label, label + strlen (label)), span);

  norn_build_add (build, starting_state,
                  ((NornEffect){ NORN_EFFECT_ADD, tag, fact, span, build->ruleset }));
}

void
norn_read_starting_label (NornBuild *build, NornTerm tag, const NornJson *string)
{
  if (is_blank (string))
    {
      norn_error (&build->diagnostics, string->span, _ ("Remove it; [] is a tag with no labels."),
                  _ ("This label is empty"));
      return;
    }
  norn_add_starting_label (build, tag, string->string, string->span);
  if (strchr (string->string, ';') != NULL)
    norn_warning (&build->diagnostics, string->span,
                  _ ("For several labels, write a list: [\"one\", \"another\"]."),
                  _ ("“%s” is one label, which no condition can name because of its semicolon"),
                  string->string);
}
