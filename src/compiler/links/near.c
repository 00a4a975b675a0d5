/* Two keys are one slip apart only if they are the same once each has lost at most one character,
 * so names are filed under all those forms, and no two are compared unless they share one.
 *
 * To keep quiet about names that are meant as they are, it passes over short ones, those with
 * digits, and those that have their own warning because nothing gives them.
 */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "compiler/events/scope.h"
#include "compiler/links/lint.h"
#include "compiler/links/uses.h"
#include "compiler/names.h"
#include "compiler/nearest.h"

#define MIN_LENGTH 5

/* Names are looked for within a scope: the labels of a relation, or one of these. */
#define RELATIONS (NORN_NONE - 1)
#define OBJECTS (NORN_NONE - 2)

typedef struct
{
  const NornCensus *census;
  NornLexicon *lexicon;
  NornBuild *build;
  GHashTable *filed; /* from a scope and a form to a symbol, plus one */
  GHashTable *seen;  /* the symbols of constants and labels that have been looked for */
} Finder;

/* Its key, and then the others. Empty for a name that is passed over. */
static GPtrArray *
list_forms (const Finder *self, guint32 scope, NornSymbol symbol)
{
  const char *name = norn_build_text (self->build, symbol);
  GPtrArray *forms = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *key = strpbrk (name, "0123456789") == NULL ? norn_name_key (name) : NULL;
  glong length = key != NULL ? g_utf8_strlen (key, -1) : 0;

  if (length < MIN_LENGTH || length >= NORN_NEAREST_MAX_CHARACTERS)
    return forms;
  g_ptr_array_add (forms, g_strdup_printf ("%u %s", scope, key));
  for (const char *at = key; *at != '\0'; at = g_utf8_next_char (at))
    g_ptr_array_add (
        forms, g_strdup_printf ("%u %.*s%s", scope, (int) (at - key), key, g_utf8_next_char (at)));
  return forms;
}

static void
file_name (Finder *self, guint32 scope, NornSymbol symbol)
{
  g_autoptr (GPtrArray) forms = list_forms (self, scope, symbol);

  while (forms->len > 0)
    g_hash_table_insert (self->filed, g_ptr_array_steal_index (forms, forms->len - 1),
                         GUINT_TO_POINTER (symbol + 1));
}

static gboolean
is_one_slip (const Finder *self, NornSymbol one, NornSymbol other)
{
  g_autofree char *key = norn_name_key (norn_build_text (self->build, one));
  g_autofree char *other_key = norn_name_key (norn_build_text (self->build, other));
  NornNearest nearest;

  norn_nearest_init (&nearest, key, NULL);
  norn_nearest_offer (&nearest, other_key);
  return nearest.best != NULL && nearest.distance == 1;
}

/* NORN_NONE if there is none. */
static NornSymbol
find_near (const Finder *self, guint32 scope, NornSymbol symbol)
{
  g_autoptr (GPtrArray) forms = list_forms (self, scope, symbol);

  for (guint i = 0; i < forms->len; i++)
    {
      guint found =
          GPOINTER_TO_UINT (g_hash_table_lookup (self->filed, g_ptr_array_index (forms, i)));

      if (found > 0 && is_one_slip (self, symbol, found - 1))
        return found - 1;
    }
  return NORN_NONE;
}

static void
warn (Finder *self, NornSpan span, NornSymbol name, NornRole role, NornSymbol near)
{
  static const char *const messages[NORN_N_ROLES] = {
    [NORN_ROLE_TAG] = N_ ("“%s” is nearly the tag “%s”, but does not link with it"),
    [NORN_ROLE_QUEST_RELATION] =
        N_ ("“%s” is nearly the quests' relation “%s”, but does not link with it"),
    [NORN_ROLE_RELATION] =
        N_ ("“%s” is nearly the rules' relation “%s”, but does not link with it"),
    [NORN_ROLE_LABEL] = N_ ("“%s” is nearly the label “%s”, but does not link with it"),
    [NORN_ROLE_OBJECT] = N_ ("“%s” is nearly the object “%s”, but does not link with it"),
  };

  norn_warning (&self->build->diagnostics, span,
                _ ("If they are meant to be one, give them the same words."), _ (messages[role]),
                norn_build_text (self->build, name), norn_build_text (self->build, near));
}

/* A bit for each language that has a relation of this family. */
static guint
find_languages (const Finder *self, guint32 family)
{
  guint languages = 0;

  for (NornRole role = NORN_ROLE_TAG; role <= NORN_ROLE_RELATION; role++)
    languages |= (norn_lexicon_first (self->lexicon, family, role) != NULL) << role;
  return languages;
}

/* The name that stands for a family's relation, if it has one that is worth comparing. */
static const NornName *
find_relation (const Finder *self, guint32 family, const gboolean *is_set, NornRole *out_role)
{
  guint languages = find_languages (self, family);
  const NornName *written = norn_lexicon_first (self->lexicon, family, NORN_ROLE_RELATION);
  const NornName *name;

  if (languages == 0 || (written != NULL && self->census->entries[written->index].givers == 0))
    return NULL;
  *out_role = g_bit_nth_lsf (languages, -1);
  name = norn_lexicon_first (self->lexicon, family, *out_role);
  return languages != 1 << NORN_ROLE_TAG || is_set[name->index] ? name : NULL;
}

/* Of two, the later gets the warning, unless it links with something else. */
static void
check_relations (Finder *self, const gboolean *is_set)
{
  for (guint32 family = 0; family < self->lexicon->families.count; family++)
    {
      NornRole role, other_role;
      const NornName *name = find_relation (self, family, is_set, &role), *other;
      NornSymbol near = name != NULL ? find_near (self, RELATIONS, name->symbol) : NORN_NONE;
      guint32 kin = near != NORN_NONE ? norn_lexicon_find (self->lexicon, near) : NORN_NONE;

      if (name != NULL)
        file_name (self, RELATIONS, name->symbol);
      if (name == NULL || kin == NORN_NONE
          || (find_languages (self, family) & find_languages (self, kin)) != 0
          || (other = find_relation (self, kin, is_set, &other_role)) == NULL)
        continue;
      if (find_languages (self, family) == 1U << role)
        warn (self, name->span, name->symbol, other_role, other->symbol);
      else
        warn (self, other->span, other->symbol, role, name->symbol);
    }
}

/* What a name in a relation is nearly, where it is not already of that role; or NORN_NONE. */
static NornSymbol
find_near_constant (Finder *self, guint32 relation, NornSymbol symbol, NornRole role)
{
  const NornTie *tie = self->census->entries[relation].tie;
  guint32 family = norn_lexicon_find (self->lexicon, symbol);

  if ((role == NORN_ROLE_LABEL ? tie->tag : tie->quest_relation) == NORN_NONE
      || norn_lexicon_first (self->lexicon, family, role) != NULL
      || !g_hash_table_add (self->seen, GUINT_TO_POINTER (symbol * 2 + (role == NORN_ROLE_LABEL))))
    return NORN_NONE;
  return find_near (self, role == NORN_ROLE_LABEL ? relation : OBJECTS, symbol);
}

static void
check_use (void *data, const NornUse *use)
{
  Finder *self = data;
  const NornCensusEntry *entry = &self->census->entries[use->relation];

  if (entry->tie == NULL || entry->tie->kind != NORN_TIE_STATED
      || entry->givers == NORN_GIVER_ACTIONS)
    return;
  for (guint i = 0; i < use->count; i++)
    {
      NornValue field = use->fields[i];
      gboolean is_label = i == norn_tie_label_field (entry->tie);

      if (!norn_is_name (field)
          || (is_label && norn_census_find_field (self->census, use->relation, i, field) == 0))
        continue;
      for (NornRole role = is_label ? NORN_ROLE_LABEL : NORN_ROLE_OBJECT; role <= NORN_ROLE_OBJECT;
           role++)
        {
          NornSymbol near = find_near_constant (self, use->relation, field >> 2, role);

          if (near == NORN_NONE)
            continue;
          warn (self, norn_use_locate_field (self->build, use, i), field >> 2, role, near);
          break;
        }
    }
}

static void
check_constants (Finder *self, const gboolean *is_set)
{
  const NornProgram *program = self->build->program;
  const NornCatalog *catalog = &program->catalog;

  for (guint32 i = 0; i < program->questbook.objects.count; i++)
    if (program->questbook.objects.at[i].declared.realm == 0)
      file_name (self, OBJECTS, program->questbook.objects.at[i].declared.name);
  for (NornTerm term = 0; term < catalog->terms.count; term++)
    {
      guint32 relation = self->census->by_tag[norn_catalog_relation (catalog, term)];
      NornSymbol label = norn_catalog_symbol (catalog, term), near;

      if (relation == NORN_NONE || !is_set[term] || norn_catalog_is_tag (catalog, term))
        continue;
      file_name (self, relation, label);
      if ((near = find_near_constant (self, relation, label, NORN_ROLE_OBJECT)) != NORN_NONE)
        warn (self, g_array_index (self->build->mentions, NornSpan, term), label, NORN_ROLE_OBJECT,
              near);
    }
  norn_visit_uses (self->build, check_use, self);
}

static void
mark_set (gboolean *is_set, const NornEffect *effects, guint count)
{
  for (guint i = 0; i < count; i++)
    if (norn_effect_states_fact (&effects[i]))
      is_set[effects[i].tag] = is_set[effects[i].fact] = TRUE;
}

void
norn_warn_of_near_names (const NornCensus *census)
{
  const NornProgram *program = census->build->program;
  guint terms = program->catalog.terms.count;
  g_autoptr (GHashTable) filed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autofree gboolean *is_set = NULL;
  Finder self = { census, census->lexicon, census->build, filed, seen };

  if ((terms > 0) + (program->questbook.relations.count > 0) + (census->count > 0) < 2)
    return;
  is_set = g_new0 (gboolean, terms + 1);
  mark_set (is_set, program->starting_state.at, program->starting_state.count);
  mark_set (is_set, program->effects.at, program->effects.count);
  check_relations (&self, is_set);
  check_constants (&self, is_set);
}
