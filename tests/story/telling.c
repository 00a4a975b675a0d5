#include "story/telling.h"

#include <string.h>

NornTeller *
test_teller (NornWorld *world)
{
  NornTeller *teller;

  g_assert_cmpint (norn_teller_new (world, &teller), ==, NORN_OK);
  return teller;
}

void
test_assert_pieces (const NornProse *prose)
{
  g_assert_cmpuint (strlen (prose->text), ==, prose->length);
  for (guint i = 0; i < prose->piece_count; i++)
    {
      const NornPiece *piece = &prose->pieces[i];

      g_assert_cmpuint (piece->start, <=, piece->end);
      g_assert_cmpuint (piece->end, <=, prose->length);
      g_assert_cmpint (prose->text[piece->start] & 0xc0, !=, 0x80);
      g_assert_cmpint (prose->text[piece->end] & 0xc0, !=, 0x80);
      g_assert_true (i == 0 || piece[-1].start <= piece->start);
    }
}

static char *
conclude (const TestRules *game, const NornTeller *teller, NornStatus status,
          const NornProse *prose)
{
  NornReason *fault;
  NornPosition position;
  char *text;

  test_assert_pieces (prose);
  if (status == NORN_OK)
    return g_strdup (prose->text);
  g_assert_cmpint (status, ==, NORN_FAULT);
  g_assert_cmpint (norn_teller_why_fault (teller, NULL, &fault), ==, NORN_OK);
  position = norn_source_position (norn_compilation_source (game->compilation, fault->source.file),
                                   fault->source.start);
  text = g_strdup_printf ("%u:%u: %s", position.line, position.column, fault->text);
  norn_reason_free (game->world, fault);
  return text;
}

static NornTeller *
get_ready (const TestRules *game)
{
  g_assert_cmpint (test_catch_up (game->world, NORN_UNLIMITED), ==, NORN_OK);
  return test_teller (game->world);
}

char *
test_tell (const TestRules *game, guint32 variant)
{
  g_autoptr (NornTeller) teller = get_ready (game);
  NornProse prose;

  return conclude (game, teller, norn_teller_tell (teller, variant, NORN_UNLIMITED, &prose),
                   &prose);
}

char *
test_describe (const TestRules *game, guint32 variant)
{
  g_autoptr (NornTeller) teller = get_ready (game);
  NornProse prose;

  return conclude (game, teller, norn_teller_describe (teller, variant, NORN_UNLIMITED, &prose),
                   &prose);
}

char *
test_preview (const TestRules *game, NornWording wording, guint32 variant)
{
  g_autoptr (NornTeller) teller = get_ready (game);
  NornProse prose;

  return conclude (game, teller,
                   norn_teller_preview (teller, wording, variant, NORN_UNLIMITED, &prose), &prose);
}
