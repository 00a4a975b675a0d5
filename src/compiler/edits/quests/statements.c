/* Edits statements. A new one gets arguments that fit and say something new: parameters where its
 * action has or can get them, and otherwise objects. */
#include <glib/gi18n-lib.h>

#include "compiler/edits/quests/edits.h"

#define MAX_CANDIDATES 64
#define MAX_TRIES 4096

/* The arguments of one statement, as they are being chosen. */
typedef struct
{
  const NornQuestSpot *spot;
  NornQuestStyle style;
  gboolean takes_parameters;
  GPtrArray *arguments; /* names, borrowed; it ends in NULL */
  GPtrArray *new_names; /* of the parameters that the owner must gain */
  GPtrArray *new_lines; /* their text; it ends in NULL */
} Casting;

static Casting
begin_casting (const NornQuestSpot *spot)
{
  return (Casting){ spot,
                    norn_quest_style (spot->draft, spot->owner),
                    norn_spot_takes_parameters (spot),
                    g_ptr_array_new_null_terminated (1, NULL, TRUE),
                    g_ptr_array_new_with_free_func (g_free),
                    g_ptr_array_new_null_terminated (1, g_free, TRUE) };
}

static void
clear_casting (Casting *self)
{
  g_ptr_array_unref (self->arguments);
  g_ptr_array_unref (self->new_names);
  g_ptr_array_unref (self->new_lines);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Casting, clear_casting)

gboolean
norn_spot_takes_parameters (const NornQuestSpot *spot)
{
  const NornDefinition *owner = spot->owner;
  const NornItem *item;

  if (owner == NULL || owner->entry->kind != NORN_ENTRY_ACTION
      || g_ptr_array_find (spot->draft->inits, owner, NULL)
      || norn_draft_is_called (spot->draft, owner))
    return FALSE;
  if (norn_definition_count (owner, NORN_ITEM_PARAMETER) > 0)
    return TRUE;
  /* One that speaks of objects alone is meant to. */
  norn_for_items (item, owner)
    if (norn_part_has_statements (item->kind) && norn_range_length (item->words) > 1)
      return FALSE;
  return TRUE;
}

/* It takes `name`, which may be NULL for one after the first type. */
static const char *
add_parameter (Casting *self, char *name, const char *first_type, const char *types)
{
  if (name == NULL)
    name = norn_spot_name_parameter (self->spot, first_type, self->new_names);
  g_ptr_array_add (self->new_names, name);
  g_ptr_array_add (self->new_lines, g_strconcat (name, self->style.colon, types, NULL));
  return name;
}

static const char *
add_parameter_for (Casting *self, char *name, NornWords wanted)
{
  g_autofree char *types = norn_draft_join (self->spot->draft, wanted, self->style.comma);

  return add_parameter (self, name, norn_draft_text (self->spot->draft, wanted.at), types);
}

static void
write_parameters (const Casting *self, NornPatch *patch)
{
  if (self->new_lines->len > 0)
    norn_spot_append (
        &(NornQuestSpot){ self->spot->draft, self->spot->owner, NULL, NORN_ITEM_PARAMETER },
        (const char *const *) self->new_lines->pdata, patch);
}

static gboolean
has_name (GPtrArray *names, const char *name)
{
  return g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL);
}

static GPtrArray *
list_candidates (const Casting *self, NornWords wanted)
{
  const NornQuestSpot *spot = self->spot;

  return norn_draft_list_fitting (spot->draft, spot->owner, wanted,
                                  self->takes_parameters ? 0 : MAX_CANDIDATES);
}

/* One that the statement does not have yet, if it can be helped; NULL if nothing fits. */
static const char *
pick_candidate (const Casting *self, NornWords wanted)
{
  g_autoptr (GPtrArray) candidates = list_candidates (self, wanted);

  for (guint i = 0; i < candidates->len; i++)
    if (!has_name (self->arguments, candidates->pdata[i]))
      return candidates->pdata[i];
  return candidates->len > 0 && !self->takes_parameters ? candidates->pdata[0] : NULL;
}

/* `kept` are arguments to use again where they fit. */
static gboolean
cast (Casting *self, const NornDefinition *target, NornWords kept, GError **error)
{
  const NornQuestDraft *draft = self->spot->draft;

  for (guint place = 0; target != NULL && place < norn_target_arity (target); place++)
    {
      NornWords wanted = norn_target_wants (target, place);
      const char *name = NULL;

      for (guint i = 0; i < kept.count && name == NULL; i++)
        {
          const char *old = norn_draft_text (draft, &kept.at[i]);

          if (!has_name (self->arguments, old)
              && norn_draft_covers (draft, norn_draft_types_of (draft, self->spot->owner, old),
                                    wanted))
            name = old;
        }
      name = name != NULL ? name : pick_candidate (self, wanted);
      if (name == NULL && (!self->takes_parameters || wanted.count == 0))
        {
          g_autofree char *types = norn_draft_join (draft, wanted, ", ");

          return norn_refuse_edit (error, _ ("“%s” needs an object of the type %s. Add one first."),
                                   norn_draft_name (draft, target), types);
        }
      g_ptr_array_add (self->arguments,
                       (gpointer) (name != NULL ? name : add_parameter_for (self, NULL, wanted)));
    }
  return TRUE;
}

static char *
join_arguments (const Casting *self)
{
  return g_strjoinv (self->style.comma, (char **) self->arguments->pdata);
}

static void
note_said (const Casting *self, const NornDefinition *owner, NornItemKind part,
           const char *relation, GHashTable *said)
{
  const NornQuestDraft *draft = self->spot->draft;
  const NornItem *item;

  norn_for_items (item, owner)
    if (item->kind == part && g_str_equal (norn_draft_item_name (draft, owner, item), relation)
        && (!item->is_negated || part == self->spot->part))
      g_hash_table_add (
          said, norn_draft_join (draft, norn_words_after_name (owner, item), self->style.comma));
}

/* Of texts: the arguments that a relation has in the part already, or with which it would hold
 * anyway. */
static GHashTable *
gather_said (const Casting *self, const char *relation)
{
  const NornQuestSpot *spot = self->spot;
  GHashTable *said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (spot->owner != NULL)
    note_said (self, spot->owner, spot->part, relation, said);
  if (spot->owner != NULL && spot->part == NORN_ITEM_ADD)
    note_said (self, spot->owner, NORN_ITEM_PRE, relation, said);
  if (spot->part == NORN_ITEM_GOAL && spot->draft->inits->len > 0)
    note_said (self, spot->draft->inits->pdata[0], NORN_ITEM_ADD, relation, said);
  return said;
}

static gboolean
is_said (const Casting *self, GHashTable *said)
{
  g_autofree char *text = join_arguments (self);

  return g_hash_table_contains (said, text);
}

/* Tries other distinct arguments from a place on. The old ones stay if none are new. */
static gboolean
vary (Casting *self, const GPtrArray *candidates, guint place, GHashTable *said, guint *tries)
{
  const GPtrArray *own;
  gpointer *slots = self->arguments->pdata, old;

  if (place == self->arguments->len)
    return !is_said (self, said);
  own = candidates->pdata[place];
  old = slots[place];
  for (guint i = 0; i < own->len && (*tries)++ < MAX_TRIES; i++)
    {
      gboolean is_repeat = FALSE;

      for (guint j = 0; j < place; j++)
        is_repeat |= slots[j] == own->pdata[i];
      slots[place] = own->pdata[i];
      if (!is_repeat && vary (self, candidates, place + 1, said, tries))
        return TRUE;
    }
  slots[place] = old;
  return FALSE;
}

static void
say_something_new (Casting *self, const NornDefinition *target, GHashTable *said)
{
  g_autoptr (GPtrArray) candidates =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  guint count = self->arguments->len, tries = 0;

  if (count == 0 || !is_said (self, said))
    return;
  for (guint place = 0; place < count; place++)
    g_ptr_array_add (candidates, list_candidates (self, norn_target_wants (target, place)));
  if (!vary (self, candidates, 0, said, &tries) && self->takes_parameters)
    self->arguments->pdata[count - 1] =
        (gpointer) add_parameter_for (self, NULL, norn_target_wants (target, count - 1));
}

/* What an action makes false is most often what it needed. */
static NornWords
find_needed (const Casting *self, const char *relation, GHashTable *said)
{
  const NornQuestSpot *spot = self->spot;
  const NornItem *item;

  if (spot->part == NORN_ITEM_REM)
    norn_for_items (item, spot->owner)
      if (item->kind == NORN_ITEM_PRE && !item->is_negated
          && g_str_equal (norn_draft_item_name (spot->draft, spot->owner, item), relation))
        {
          NornWords words = norn_words_after_name (spot->owner, item);
          g_autofree char *text = norn_draft_join (spot->draft, words, self->style.comma);

          if (!g_hash_table_contains (said, text))
            return words;
        }
  return (NornWords){ 0 };
}

/* A plan sees only its quest's objects, so the quest lists those that it aims for. */
static void
list_arguments (const Casting *self, NornPatch *patch)
{
  const NornQuestSpot *spot = self->spot;
  g_autoptr (GPtrArray) missing = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  if (spot->part != NORN_ITEM_GOAL && spot->part != NORN_ITEM_ASSUMED)
    return;
  for (guint i = 0; i < self->arguments->len; i++)
    {
      char *name = self->arguments->pdata[i];
      const NornDefinition *object = norn_draft_find (spot->draft, NORN_ENTRY_OBJECT, name);

      if ((object == NULL || !norn_draft_quest_has (spot->draft, spot->owner, object))
          && !has_name (missing, name))
        g_ptr_array_add (missing, name);
    }
  if (missing->len > 0)
    norn_spot_append (&(NornQuestSpot){ spot->draft, spot->owner, NULL, NORN_ITEM_OBJECTS },
                      (const char *const *) missing->pdata, patch);
}

/* The name of a list, or of a relation, which is declared if it is new. */
static char *
need_target (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  if (norn_draft_find_target (spot->draft, value) != NULL)
    return g_strdup (value);
  return norn_spot_need (spot, NORN_ENTRY_RELATION, value, (NornWords){ 0 }, patch, error);
}

gboolean
norn_quest_add_statement (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                          GError **error)
{
  g_auto (Casting) casting = begin_casting (spot);
  g_autofree char *name = need_target (spot, value, patch, error), *arguments = NULL, *text = NULL;
  g_autoptr (GHashTable) said = NULL;
  const NornDefinition *target;
  NornLanding landing;

  if (name == NULL)
    return FALSE;
  target = norn_draft_find_target (spot->draft, name);
  said = gather_said (&casting, name);
  if (!cast (&casting, target, find_needed (&casting, name, said), error))
    return FALSE;
  say_something_new (&casting, target, said);
  arguments = join_arguments (&casting);
  text = g_strdup_printf ("%s(%s)", name, arguments);
  if (spot->owner == NULL)
    {
      norn_draft_declare_init (spot->draft, text, patch);
      return TRUE;
    }
  write_parameters (&casting, patch);
  if (spot->part == NORN_ITEM_ASSUMED)
    list_arguments (&casting, patch);
  landing = norn_spot_append (spot, (const char *[]){ text, NULL }, patch);
  if (spot->part == NORN_ITEM_GOAL)
    list_arguments (&casting, patch);
  norn_patch_go_to (patch, norn_draft_source (spot->draft, spot->owner), landing.byte,
                    landing.further);
  return TRUE;
}

gboolean
norn_quest_set_relation (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                         GError **error)
{
  const NornWord *old = norn_words_of (spot->owner, spot->item).at;
  NornWords kept = norn_words_after_name (spot->owner, spot->item);
  g_auto (Casting) casting = begin_casting (spot);
  g_autofree char *name = need_target (spot, value, patch, error), *arguments = NULL, *text = NULL;
  g_autofree char *old_arguments = norn_draft_join (spot->draft, kept, casting.style.comma);

  if (name == NULL || !cast (&casting, norn_draft_find_target (spot->draft, name), kept, error))
    return FALSE;
  arguments = join_arguments (&casting);
  text = g_strdup_printf ("%s(%s)", name, arguments);
  if (g_str_equal (arguments, old_arguments))
    norn_spot_replace (spot, old->start, old->end, name, patch);
  else
    norn_spot_replace (spot, old->start, spot->item->span.end, text, patch);
  write_parameters (&casting, patch);
  list_arguments (&casting, patch);
  return TRUE;
}

gboolean
norn_quest_set_argument (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                         GError **error)
{
  const NornQuestDraft *draft = spot->draft;
  const NornWord *words = norn_words_of (spot->owner, spot->item).at;
  NornWords wanted = norn_target_wants (
      norn_draft_find_target (draft, norn_draft_text (draft, words)), spot->index - 1);
  g_auto (Casting) casting = begin_casting (spot);
  gboolean is_for_parameter = casting.takes_parameters && wanted.count > 0
                              && norn_draft_find_typed (draft, NORN_ENTRY_OBJECT, value) == NULL;
  g_autofree char *name = NULL;

  if (norn_draft_find_parameter (draft, spot->owner, value) != NULL)
    name = g_strdup (value);
  else if (!is_for_parameter)
    name = norn_spot_need (spot, NORN_ENTRY_OBJECT, value, wanted, patch, error);
  else if (g_str_equal (value, NORN_NEW_PARAMETER))
    name = g_strdup (add_parameter_for (&casting, NULL, wanted));
  else if ((name = norn_spot_spell_parameter (spot, value, error)) != NULL)
    add_parameter_for (&casting, g_strdup (name), wanted);
  if (name == NULL)
    return FALSE;
  norn_spot_replace (spot, words[spot->index].start, words[spot->index].end, name, patch);
  g_ptr_array_add (casting.arguments, name);
  write_parameters (&casting, patch);
  list_arguments (&casting, patch);
  return TRUE;
}

gboolean
norn_quest_negate (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  norn_spot_replace (spot, spot->item->span.start,
                     norn_words_of (spot->owner, spot->item).at->start,
                     spot->item->is_negated ? "" : "~", patch);
  return TRUE;
}

gboolean
norn_quest_use_up (const NornQuestSpot *spot, const char *value, NornPatch *patch, GError **error)
{
  guint start = norn_words_of (spot->owner, spot->item).at->start;
  g_autofree char *text =
      g_strndup (norn_source_text (norn_draft_source (spot->draft, spot->owner)) + start,
                 spot->item->span.end - start);

  norn_spot_append (&(NornQuestSpot){ spot->draft, spot->owner, NULL,
                                      spot->item->is_negated ? NORN_ITEM_ADD : NORN_ITEM_REM },
                    (const char *[]){ text, NULL }, patch);
  return TRUE;
}

gboolean
norn_quest_remove_item (const NornQuestSpot *spot, const char *value, NornPatch *patch,
                        GError **error)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  g_autoptr (GPtrArray) siblings = norn_spot_list_items (spot);
  guint place;

  g_ptr_array_add (items, (gpointer) spot->item);
  norn_spot_remove_items (spot, items, patch);
  if (spot->part != NORN_ITEM_PARAMETER)
    return TRUE;
  if (spot->owner->entry->kind == NORN_ENTRY_LIST
      && g_ptr_array_find (siblings, spot->item, &place))
    norn_spot_narrow_uses (spot, place + 1, patch);
  return norn_draft_check (spot->draft, patch,
                           norn_draft_item_name (spot->draft, spot->owner, spot->item), error);
}

/* Of the uses from `first` that have its owner, who gains at most one parameter for them. Gives how
 * many those are, or 0 if it is refused. */
static guint
widen_owner (const GArray *uses, guint first, const char *type, NornPatch *patch, GError **error)
{
  const NornQuestSpot *use = &g_array_index (uses, NornQuestSpot, first);
  const NornQuestDraft *draft = use->draft;
  const NornDefinition *known = norn_draft_find (draft, NORN_ENTRY_TYPE, type);
  g_auto (Casting) casting = begin_casting (use);
  g_autoptr (GPtrArray) candidates =
      known != NULL ? list_candidates (&casting, (NornWords){ norn_definition_words (known), 1 })
                    : g_ptr_array_new ();
  guint count = 0;

  if (candidates->len == 0 && !casting.takes_parameters)
    {
      g_autofree char *user = norn_draft_describe (draft, use->owner);

      return norn_refuse_edit (
          error,
          _ ("“%s” is used by %s, which would need an object of the type %s. Add one first."),
          norn_draft_item_name (draft, use->owner, use->item), user, type);
    }
  for (; first + count < uses->len && use[count].owner == use->owner; count++)
    {
      NornWords words = norn_words_after_name (use->owner, use[count].item);
      const char *name = NULL;

      g_ptr_array_set_size (casting.arguments, 0);
      for (guint i = 0; i < words.count; i++)
        g_ptr_array_add (casting.arguments, (gpointer) norn_draft_text (draft, &words.at[i]));
      for (guint i = 0; i < candidates->len && name == NULL; i++)
        name = has_name (casting.arguments, candidates->pdata[i]) ? NULL : candidates->pdata[i];
      if (name == NULL)
        name = !casting.takes_parameters    ? candidates->pdata[0]
               : casting.new_names->len > 0 ? casting.new_names->pdata[0]
                                            : add_parameter (&casting, NULL, type, type);
      norn_spot_append_argument (&use[count], &casting.style, name, patch);
    }
  write_parameters (&casting, patch);
  return count;
}

gboolean
norn_spot_widen_uses (const NornQuestSpot *spot, const char *type, NornPatch *patch, GError **error)
{
  g_autoptr (GArray) uses = norn_draft_list_uses (spot->draft, spot->owner);

  for (guint i = 0, count; i < uses->len; i += count)
    if ((count = widen_owner (uses, i, type, patch, error)) == 0)
      return FALSE;
  return TRUE;
}

void
norn_spot_narrow_uses (const NornQuestSpot *spot, guint place, NornPatch *patch)
{
  g_autoptr (GArray) uses = norn_draft_list_uses (spot->draft, spot->owner);

  for (guint i = 0; i < uses->len; i++)
    {
      NornQuestSpot use = g_array_index (uses, NornQuestSpot, i);

      use.index = place;
      if (place < norn_range_length (use.item->words))
        norn_spot_remove_word (&use, patch);
    }
}
