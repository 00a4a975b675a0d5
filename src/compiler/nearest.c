/* Nearness is the number of characters to add, drop, change or swap, ignoring case. A name that is
 * another with words added at one end counts as just near enough. */
#include "compiler/nearest.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_LENGTH NORN_NEAREST_MAX_CHARACTERS

static guint
fold (const char *text, gunichar folded[MAX_LENGTH])
{
  guint length = 0;

  for (; *text != '\0' && length < MAX_LENGTH; text = g_utf8_next_char (text))
    folded[length++] = *text == '_' ? ' ' : g_unichar_tolower (g_utf8_get_char (text));
  return length;
}

static guint
count_edits (const gunichar *a, guint a_length, const gunichar *b, guint b_length)
{
  guint8 rows[3][MAX_LENGTH + 1];

  for (guint j = 0; j <= b_length; j++)
    rows[0][j] = j;
  for (guint i = 1; i <= a_length; i++)
    {
      guint8 *row = rows[i % 3];
      const guint8 *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];

      row[0] = i;
      for (guint j = 1; j <= b_length; j++)
        {
          int best = MIN (MIN (row[j - 1], above[j]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));

          if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
            best = MIN (best, two_above[j - 2] + 1);
          row[j] = best;
        }
    }
  return rows[a_length % 3][b_length];
}

static gboolean
adds_words_to (const gunichar *longer, guint length, const gunichar *part, guint part_length)
{
  gsize size = part_length * sizeof *part;

  return part_length > 2 && part_length < length
         && ((longer[part_length] == ' ' && memcmp (longer, part, size) == 0)
             || (longer[length - part_length - 1] == ' '
                 && memcmp (longer + length - part_length, part, size) == 0));
}

void
norn_nearest_init (NornNearest *nearest, const char *name, gint *budget)
{
  *nearest = (NornNearest){ .budget = budget };
  nearest->length = fold (name, nearest->name);
}

gboolean
norn_nearest_offer (NornNearest *nearest, const char *candidate)
{
  gunichar folded[MAX_LENGTH];
  guint length, distance, allowed = (nearest->length + 1) / 3;

  if (nearest->budget != NULL && *nearest->budget <= 0)
    return FALSE;
  if (nearest->budget != NULL)
    --*nearest->budget;

  length = fold (candidate, folded);
  distance = MAX (length, nearest->length) - MIN (length, nearest->length);
  if (distance <= allowed)
    distance = count_edits (nearest->name, nearest->length, folded, length);
  if (adds_words_to (folded, length, nearest->name, nearest->length)
      || adds_words_to (nearest->name, nearest->length, folded, length))
    distance = MIN (distance, allowed);
  if (distance <= allowed && (nearest->best == NULL || distance < nearest->distance))
    {
      nearest->best = candidate;
      nearest->distance = distance;
    }
  return TRUE;
}

char *
norn_nearest_repair (const NornNearest *nearest, const char *fallback)
{
  return nearest->best != NULL ? g_strdup_printf (_ ("Did you mean “%s”?"), nearest->best)
                               : g_strdup (fallback);
}
