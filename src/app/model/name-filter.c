#include "app/model/name-filter.h"

#include <string.h>

#include "app/widgets/row-view.h"

#define MAX_WORDS 31
#define IS_KNOWN (1U << MAX_WORDS)

struct NornNameFilter
{
  const NornProgram *program;
  GPtrArray *words;
  GHashTable *found; /* from a symbol to IS_KNOWN and a bit for each word that is in it */
};

static guint
find_words_in (const NornNameFilter *self, const char *folded)
{
  guint found = 0;

  for (guint i = 0; i < self->words->len; i++)
    found |= (guint) (strstr (folded, g_ptr_array_index (self->words, i)) != NULL) << i;
  return found;
}

static guint
find_words (NornNameFilter *self, NornSymbol name)
{
  guint found = GPOINTER_TO_UINT (g_hash_table_lookup (self->found, GUINT_TO_POINTER (name)));

  if (found == 0)
    {
      g_autofree char *text = norn_search_fold (norn_catalog_text (&self->program->catalog, name));

      found = IS_KNOWN | find_words_in (self, text);
      g_hash_table_insert (self->found, GUINT_TO_POINTER (name), GUINT_TO_POINTER (found));
    }
  return found & ~IS_KNOWN;
}

NornNameFilter *
norn_name_filter_new (const NornProgram *program, const char *search)
{
  NornNameFilter *self = g_new (NornNameFilter, 1);
  g_autofree char *folded = norn_search_fold (search);
  g_auto (GStrv) words = g_strsplit_set (folded, " \t(),", -1);

  *self = (NornNameFilter){ program, g_ptr_array_new_with_free_func (g_free),
                            g_hash_table_new (NULL, NULL) };
  for (char **word = words; *word != NULL && self->words->len < MAX_WORDS; word++)
    if (**word != '\0' && **word != '[')
      g_ptr_array_add (self->words, g_strdup (*word));
  return self;
}

void
norn_name_filter_free (NornNameFilter *self)
{
  g_ptr_array_unref (self->words);
  g_hash_table_unref (self->found);
  g_free (self);
}

gboolean
norn_name_filter_passes (NornNameFilter *self, NornSymbol name, const guint32 *objects,
                         guint32 count)
{
  guint missing = (1U << self->words->len) - 1;

  if (missing != 0)
    missing &= ~find_words (self, name);
  for (guint32 i = 0; i < count && missing != 0; i++)
    missing &= ~find_words (self, self->program->questbook.objects.at[objects[i]].declared.name);
  return missing == 0;
}

gboolean
norn_name_filter_passes_play (NornNameFilter *self, const NornPlay *play)
{
  guint missing = (1U << self->words->len) - 1;

  if (missing != 0)
    missing &= ~find_words (self, self->program->events.at[play->event].name);
  for (guint32 i = 0; i < norn_program_count_params (self->program, play->event); i++)
    if (missing != 0 && play->arguments[i] != NULL)
      {
        g_autofree char *folded = norn_search_fold (play->arguments[i]);

        missing &= ~find_words_in (self, folded);
      }
  return missing == 0;
}

gboolean
norn_name_filter_passes_text (const NornNameFilter *self, const char *folded)
{
  return find_words_in (self, folded) == (1U << self->words->len) - 1;
}

int
norn_compare_objects (const guint32 *objects, const guint32 *others, guint32 count)
{
  for (guint32 i = 0; i < count; i++)
    if (objects[i] != others[i])
      return objects[i] < others[i] ? -1 : 1;
  return 0;
}
